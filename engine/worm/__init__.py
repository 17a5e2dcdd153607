"""The worm's arena and its senses."""
