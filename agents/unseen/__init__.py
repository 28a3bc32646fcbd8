"""The Unseen's scripts, and its shipped levels."""
