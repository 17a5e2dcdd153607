"""Characters, their topics and their gifts."""
