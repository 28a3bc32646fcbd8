"""The Crucible, a two-page wargame of units, objectives and Momentum."""
