"""People as players: the table that `coven play` opens, in a browser or a terminal."""
