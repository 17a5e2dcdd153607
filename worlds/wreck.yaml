format: 3
title: The Wreck of the Marigold
intro: >-
  Your grandmother's ship has lain in nine fathoms for fifty years, with her sextant locked
  aboard. You have a borrowed diving suit, two free hands and one slack tide.
start: Dive Boat
goal:
  text: Bring the sextant up to the Dive Boat
  has: [sextant]
  at: Dive Boat
carry_limit: 2
turn_limit: 150
messages:
  locked: "{thing} {is|are} locked: you need {keys}."
rooms:
  Dive Boat:
    description: The pump wheezes. A weighted line runs over the side and down into the green.
    exits: {down: Main Deck}
    items: [locker]
  Main Deck:
    description: >-
      The Marigold lies almost level, furred with weed. The bow is north, the stern cabin
      south, and the cargo hatch is at your feet.
    exits: {up: Dive Boat, north: Bow, south: Chart Room, down: Hold}
    items: [hatch]
  Bow:
    description: The figurehead still holds out her wooden flowers. A scuttle drops away below.
    exits: {south: Main Deck, down: Galley}
    items: [bell]
  Galley:
    description: >-
      You sink through the scuttle, and it falls shut above you. A split in the hull leads
      west, out to the sand.
    exits: {west: Seabed}
    items: [stove, ladle]
  Seabed:
    description: Ribbed sand, and the hull like a cliff. The anchor chain makes a ladder up.
    exits: {up: Bow, east: Galley}
  Chart Room:
    description: The charts have long gone to soup. One thing here was made to be written on wet.
    exits: {north: Main Deck}
    items: [slate, strongbox]
  Hold:
    description: Your lamp finds burst tea chests, and a shoal that turns all at once like a page.
    exits: {up: Main Deck}
    items: [silt, cabin key]
    locked: true
items:
  locker: {description: The boatman's gear., contains: [lamp, rope]}
  lamp: {description: Sealed in brass and good to twenty fathoms., aliases: [light]}
  hatch:
    description: Swollen tight. With some leverage one could lift the hatch.
    fixed: true
  bell:
    description: Green as a pear, and bolted down.
    text: MARIGOLD. MAY SHE ALWAYS COME HOME.
    fixed: true
  stove: {description: An iron range with one heavy door., aliases: [oven], contains: [poker]}
  poker: {description: A yard of iron with a flattened end.}
  slate:
    description: The ship's slate.
    text: Holed at four bells. All hands safe. Lost my cabin key in the hold, curse it.
  strongbox:
    description: Bolted to the deck, and bright where the keyhole is.
    aliases: [box]
    contains: [sextant]
    needs: [cabin key]
  silt:
    description: Fifty years of it, soft as flour. It would be worth your while to search the silt.
    aliases: [mud]
    fixed: true
  cabin key: {hidden: true, description: Small and bronze; the sea has not touched it.}
  sextant: {description: Her name is on the arc.}
rules:
  - on: [lift hatch, open hatch, use poker on hatch, open hatch with poker, lift hatch with poker]
    when: {has: poker}
    then: {say: The hatch gives with a groan that you feel in your teeth., unlock: Hold}
    else: Your fingers slide off. It wants a lever, such as a poker.
  - on: [search silt, dig silt]
    when: {has: lamp}
    then: {say: A cloud rises and settles. Something winks in the lamplight., reveal: cabin key}
    else: It is black as ink down here. You need a lamp.
  - on: ring bell
    then: {say: It makes a small round sound. Every fish in sight looks at you.}
clock:
  90: The weed has begun to lean. The tide is turning.
  130: The current drags at your hose. Not long now.
endings:
  won: You tip the water out of it and sight the sun. It still reads true.
  lost: Three tugs on the line, and the boatman hauls you up through the ebb with nothing.
