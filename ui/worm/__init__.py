"""The worm's game on the server, its socket and its routes."""
