"""The one SQLite file that keeps every visitor's games and worms."""
