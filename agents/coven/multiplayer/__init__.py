"""Scripts for Coven's Multiplayer Battles."""
