"""Proving that a world can be won, and making worlds that can. No agent may import this."""
