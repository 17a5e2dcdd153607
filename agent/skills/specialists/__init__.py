"""Skills that know one family of games. Each begins by saying what it knows."""
