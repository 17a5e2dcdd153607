"""Pure functions from state to HTML. Every piece of text is escaped where it enters."""
