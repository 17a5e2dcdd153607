"""The built-in model: its file, how that is fetched, and the child process that runs it."""
