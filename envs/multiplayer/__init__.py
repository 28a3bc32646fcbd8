"""Multiplayer Battles: a format for three to five players, which a compiled game is bound to.

The game's state embeds a `War` as `war`, and its rules a `WarRules`. `engine.bind` joins the
format's steps to the game's own, through its `Hooks`. docs/multiplayer.md has the rulings.
"""
