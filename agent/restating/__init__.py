"""A model says what a person's line meant, when the parser can't. The game decides if it did."""
