"""Reading rooms, exits, things and outcomes out of a game's text, where that is all there is."""
