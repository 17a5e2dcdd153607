"""One episode: the player, its trace and the memory file."""
