"""Scripts and trained levels for The Crucible."""
