"""Coven, the one-page skirmish game. `game.Coven` puts the pieces together."""
