"""Small skills, each of which offers ranked actions with reasons."""
