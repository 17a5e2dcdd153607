"""Worlds whose map and puzzles come from code, and whose words come from a writer."""
