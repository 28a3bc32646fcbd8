"""Coven, bound to Multiplayer Battles."""
