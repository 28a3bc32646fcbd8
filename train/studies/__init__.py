"""Tournaments, suites, balance studies and experiments, and the machinery that they share."""
