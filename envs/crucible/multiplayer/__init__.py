"""The Crucible bound to Multiplayer Battles, for three to five players."""
