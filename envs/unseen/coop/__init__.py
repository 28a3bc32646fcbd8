"""The Unseen's co-operative game: a reconstruction of the campaign and the alternate missions."""
