"""Turns what a player types into commands for the rules. It changes nothing in the world."""
