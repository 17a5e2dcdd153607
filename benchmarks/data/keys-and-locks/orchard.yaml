title: Show Day
intro: Judging is at noon, and Aunt Win's honey is still somewhere on the farm.
start: Farmyard
goal: {text: Take the honey jar to the Show Tent, has: honey jar, at: Show Tent}
rooms:
  Farmyard:
    description: A goose patrols the cobbles between the house and the barn.
    passages: {in: Kitchen, west: Cider Barn, northeast: Pear Orchard, south: Sunken Lane}
    scenery: {goose: She remembers you.}
  Kitchen:
    description: The stove is warm and the clock is ten minutes fast.
    items: [entry form, tea cosy]
  Cider Barn:
    description: The big oak press smells of last October.
    passages: {up: Apple Loft}
    items: [wooden funnel]
    scenery: {press: It takes three people to turn the screw.}
  Apple Loft:
    description: Russets lie in rows on slatted shelves, under a dusty skylight.
    items: [bee veil, wrinkled apple]
  Pear Orchard:
    description: The old trees lean on forked props. A steady hum comes from beyond the hedge.
    exits:
      north: {to: Bee Garden, back: west, say: The path doubles round the end of the hedge.}
  Bee Garden:
    description: Five white hives stand in the lavender, next to a tarred hut.
    needs: [bee veil]
    passages: {in: Extracting Hut}
  Extracting Hut:
    description: Everything in here is slightly sticky.
    items: [honey jar, ball of twine]
  Sunken Lane:
    description: Hazels meet overhead. You can hear a brass band tuning up.
    passages: {southeast: Village Green}
  Village Green:
    description: Bunting runs from the pump to a marquee on the east side, where a steward checks papers.
    passages: {east: Show Tent}
    items: [raffle stub]
    scenery: {steward: He has a clipboard and has waited all year to use it.}
  Show Tent:
    description: Giant leeks lie in state on the trestles. There is one gap among the preserves.
    needs: [entry form]
