"""Speed, measured beside other libraries' games in one run.

A step is one decision: its observation, its mask and a random legal action. Resets are included.
"""
