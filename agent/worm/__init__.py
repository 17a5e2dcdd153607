"""The three who share the worm: a person, a guide and an autopilot."""
