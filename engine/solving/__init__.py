"""Solving a game of any kind, for walkthroughs and hints. No agent may import this."""
