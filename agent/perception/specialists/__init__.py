"""Readers that know one family of games."""
