"""The solver for stories: a search over the interpreter's snapshots. No agent may import this."""
