"""Plain English that text adventures share. Nothing here belongs to any one game."""

DEEDS = frozenset(
    """ask attack blow board break burn buy chop climb close connect cook crank cut dig drink eat
    empty enter feed fill fit fix fry give grill hang hit insert kill kiss knock lift light
    listen load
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

NOT_NOUNS = LINKS | frozenset(
    """is are was were be been has have had and or but that which who whose where when while as if
    so than for by near here there you your i it its they he she we all above below behind beside
    between beyond through around along across against off out up down toward towards inside
    outside before after like seems seem appears looks lies lie sits sit stands stand leads lead
    runs run hangs hang rests rest goes go opens continues extends rises fills covers blocks bears
    holds contains reads says winds stretches can could will would may might must does do not no
    just only also still now nearby made set built north south east west northeast northwest
    southeast southwest north-east north-west south-east south-west
    a an the some this these those very too first
    since should what their maybe rather many more most such then once every each""".split()
)
"""Words at which the name of a thing ends."""

SCENERY = frozenset(
    """room rooms hall hallway corridor passage passageway path road street way ways wall walls
    floor ground ceiling air sky side sides end edge middle center centre corner top bottom area
    place distance direction directions exit exits light darkness time moment rest other others
    one thing things lot few bit part sound smell feeling world day night sun score point points
    game left right front back foot base view sight nothing something anything entrance
    port starboard aft fore doorway doorways archway look copyright instructions""".split()
)
"""Nouns that almost never name something to handle."""

FOES = frozenset("troll monster goblin orc ogre dragon snake wolf zombie demon beast thief".split())
