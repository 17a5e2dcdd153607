"""A model as the voice of a world's characters."""
