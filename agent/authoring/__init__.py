"""A model writes the words of a world whose map and puzzles are already laid out."""
