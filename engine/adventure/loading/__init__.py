"""A file's bytes to a checked spec, or to its problems."""
