"""Coven's scripted opponents."""
