"""Steering the worm, which a person, a guide and an autopilot share."""
