"""The league: who a learner plays, the games that it plays them in, and how it learns."""
