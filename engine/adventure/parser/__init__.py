"""What a player types to the commands that the rules take. It changes nothing in the world."""
