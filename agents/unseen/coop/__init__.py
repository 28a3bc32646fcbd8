"""Scripts for the co-operative game of The Unseen."""
