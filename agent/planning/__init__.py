"""Choosing among the offers, and walking to the chosen one."""
