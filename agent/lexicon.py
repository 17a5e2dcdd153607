"""Plain English that text adventures share. Nothing here belongs to any one game."""

DEEDS = frozenset(
    """ask attack blow board break burn buy chop climb close connect cook crank cut dig drink eat
    empty enter feed fill fit fix fry grill hang hit insert kill kiss knock lift light listen load
    lock lower mend move oil open pay place play polish pour pray press pull push put raise read
    remove repair ring roast rub search shake show sit slice dice sleep smell stand start strike
    swim tell throw tie touch turn unlock untie use wake wash water wave wear wind""".split()
)
"""Verbs that do something to a thing."""

VERBS = DEEDS | frozenset(
    """go take get grab pick drop examine inspect x look inventory help give wait talk say exit
    jump switch walk head prepare""".split()
)
ARTICLES = frozenset({"a", "an", "the", "some", "your", "my", "its", "his", "her", "this", "that"})
LINKS = frozenset({"on", "onto", "with", "in", "into", "to", "at", "from", "under", "over"})
"""Prepositions that join the two things of a command."""
