"""Choosing among the offers, and asking a model for more of them."""
