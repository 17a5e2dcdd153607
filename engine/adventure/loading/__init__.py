"""Loading a world file: from its bytes to a checked spec, or to a list of its problems."""
