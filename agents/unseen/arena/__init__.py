"""The arena's scripts, and its champion."""
