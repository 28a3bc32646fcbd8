"""The Unseen: what its arena and its co-operative game share."""
