"""The worm's socket, and its routes for outside agents."""
