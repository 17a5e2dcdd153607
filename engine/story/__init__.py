"""Z-machine stories, played by Jericho in a child process."""
