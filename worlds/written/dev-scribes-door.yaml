title: The Scribe's Door
intro: >-
  Field notes, day 41. Permit expires tomorrow. Professor down with fever. Six weeks spent looking
  for the library of the scribe Ur-Nanna, and we have four hundred bits of pot. Going in alone.
start: Camp
goal: {text: Find the scribe's tablet, has: clay tablet}
rooms:
  Camp:
    description: Two tents, one table, flies. Tool crate by the table. Trench is north.
    items: [crate, notebook]
    scenery:
      tents: Groans from the larger one.
      table: Pot, pot, pot, rim of pot.
    passages: {north: Trench}
  Trench:
    description:
      - when: {done: dug}
        text: Sand cleared. Square shaft going down, with a stout beam across its mouth. Camp is south.
      - >-
        Eleven feet deep. Floor is baked brick, except at the far end, where a drift of sand keeps
        sinking as if it had somewhere to go. Camp is south.
    scenery:
      sand: Loose. Ten minutes' digging with a spade.
      beam:
        - {when: {done: roped}, text: Rope tied on. Good knot.}
        - {when: {done: dug}, text: "Cedar, sound. Would hold a rope."}
        - One end of a timber, just showing under the sand.
      brick: Stamped with the name of a king who thought he would be remembered.
    exits:
      down:
        to: Antechamber
        back: up
        when: {done: roped}
        else:
          - {when: {done: dug}, text: Twenty-foot drop. Must tie a rope to the beam first.}
          - No way down yet. Only that sinking sand.
  Antechamber:
    dark: true
    darkness: Pitch black. Need the lamp, switched on.
    description:
      - when: {done: brushed}
        text: >-
          Low vault. Mural now clear. It shows the scribe's day, left to right: first a FISH, then a
          BULL, last a STAR. Passage runs east.
      - Low vault. One wall has a mural, too thick with dust to make out. Passage runs east.
    scenery:
      mural:
        - {when: {done: brushed}, text: "Fish at dawn, bull at noon, star at night. Caption: In this order I come to my door."}
        - Colour under there. Wants a soft brush, not fingers.
      dust: Four thousand years of it.
      vault: Corbelled. Trying not to think about that.
    passages: {east: Hall of Tiles}
  Hall of Tiles:
    dark: true
    darkness: Can't see my own hand. Lamp.
    description:
      - when: {done: slab open}
        text: Slab has sunk into the floor. Way north is open.
      - >-
        Stone slab blocks the way north. Beside it, three glazed tiles, worn by pressing: a bull
        tile, a star tile, a fish tile. Order presumably matters.
    items: [bull tile, star tile, fish tile]
    scenery:
      slab: Three tons. No handle.
    exits:
      north: {to: Library, back: south, when: {done: slab open}, else: Slab in the way. Tiles must work it.}
  Library:
    dark: true
    darkness: Dark. Room sounds large.
    description: >-
      Shelves to the roof, all empty. At the end, a statue of the scribe, seated, with a stone box
      on his knees. Right hand raised to write, but the fingers hold nothing. Heap of rubble in the
      corner.
    items: [stone box, statue]
    scenery:
      hand: Finger and thumb a quarter inch apart.
      shelves: Robbed in antiquity. Could weep.
      rubble:
        - {when: {done: stylus found}, text: Sifted. More pot.}
        - What the robbers dropped. Glint of bronze in it. Worth a search.
items:
  statue:
    scenery: true
    aliases: [scribe]
    description: 'Plump, patient. Inscribed on the base: Give me my pen and I will give you my word.'
  crate: {contains: [spade, rope, brush, lamp], description: Stencilled THIS WAY UP on the bottom.}
  notebook:
    aliases: [notes]
    description: &nb 'Professor''s hand: "Sand sinks at end of trench. Why? Take ALL the tools. Never wipe a painting, brush it."'
    text: *nb
  spade: {aliases: [shovel], description: Short-handled.}
  rope: {description: "Thirty feet, manila."}
  brush: {description: Badger hair. Formerly the Professor's shaving brush.}
  lamp: {lit: false, aliases: [torch, lantern], description: Electric. Switch on the side.}
  bull tile: {scenery: true, description: Yellow glaze. Gives slightly.}
  star tile: {scenery: true, description: White glaze. Gives slightly.}
  fish tile: {scenery: true, description: Blue glaze. Gives slightly.}
  bronze stylus: {aliases: [pen], description: Wedge-tipped. A scribe's pen. End chewed.}
  stone box: {contains: [clay tablet], locked: true, description: No keyhole. A rod runs from the lid into the statue's arm.}
  clay tablet: {description: Size of a hand. Perfect.}
counters: {tiles: 0}
rules:
  - on: [dig sand, dig sand with spade, dig, dig with spade, use spade, clear sand, dig in sand]
    when: {at: Trench, has: spade, not_done: dug}
    then: {say: "Dug. Sand ran away all at once. A shaft, going down, with a beam across the top.", set: dug, score: 1}
    else:
      - {when: {done: dug}, text: Enough digging.}
      - Digging needs the spade, and the sand in the trench.
  - on: [tie rope to beam, tie rope, use rope on beam, attach rope to beam, put rope on beam, use rope]
    when: {at: Trench, has: rope, done: dug}
    then: {say: Tied. Heard the end hit bottom., consume: rope, set: roped, score: 1}
    else: Nothing clear to tie it to yet.
  - on: [brush mural, brush mural with brush, clean mural, dust mural, brush dust, use brush]
    when: {at: Antechamber, has: brush, dark: false, not_done: brushed}
    then:
      say: 'Dust came off in veils. Three pictures: a fish, then a bull, then a star. Caption: In this order I come to my door.'
      set: brushed
      score: 1
    else:
      - {when: {done: brushed}, text: Any more and the paint comes too.}
      - Need the brush, the mural, and light to work by.
  - on: [push fish tile, touch fish tile]
    when: {not_done: slab open}
    then: {say: Fish goes in and stays. One click., set_to: {tiles: 1}}
  - on: [push bull tile, touch bull tile]
    when: {exactly: {tiles: 1}, not_done: slab open}
    then: {say: Bull goes in and stays. Second click., set_to: {tiles: 2}}
  - on: [push star tile, touch star tile]
    when: {exactly: {tiles: 2}, not_done: slab open}
    then: {say: Third click. Long hiss of sand. Slab sinks into the floor., set: slab open, set_to: {tiles: 0}, score: 2}
  - on: [push bull tile, touch bull tile, push star tile, touch star tile]
    when: {not_done: slab open}
    then: {say: Clunk. All three tiles spring back out. Wrong order; begin again., set_to: {tiles: 0}}
    else: Tiles have done their job.
  - on: [search rubble, sift rubble, dig rubble, move rubble]
    when: {not_done: stylus found}
    then: {say: "Pot, pot, sandal. Then a bronze stylus. Bagged it.", give: bronze stylus, set: stylus found, score: 1}
    else: Only pot.
  - on: [give bronze stylus to statue, put bronze stylus in hand, put bronze stylus on statue, use bronze stylus on statue]
    when: {has: bronze stylus}
    then: {say: Fits. Arm dips under the weight. Lid of the box lifts. Clay tablet inside., consume: bronze stylus, unlock: stone box, open: stone box, score: 1}
  - on: [break stone box, hit stone box with spade, break slab]
    then: Am an archaeologist.
endings:
  won: >-
    Day 42. Professor sat up in bed and translated. It reads: "Library has moved to larger
    premises, two hundred paces east." Have applied for a new permit.
