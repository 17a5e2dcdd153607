title: First Snow at the Tea Hut
intro: |-
  An old friend is coming over the pass.
  Twenty years.
  There should be a swept path, a flower, and tea.
start: Hut
goal: Make ready, and serve your friend a bowl of tea
rooms:
  Hut:
    description:
      - when: {done: guest here}
        text: Two mats. Your friend on one of them, snow melting on his shoulders. The garden is south.
      - Two mats. A hearth, with the kettle's hook above it. In the alcove, a scroll and a vase. The garden is south.
    items: [kettle, tea bowl, hearth, vase, friend]
    scenery:
      scroll: &scroll |-
        Your teacher's brush:
        Fill the kettle. Lay charcoal, light the hearth. Boil.
        Sweep the path. One flower in the vase.
        Then ring the gate bell, and make the tea.
      mats: Worn pale where you sit.
      alcove: The scroll. The vase. Room for one flower.
    passages: {south: Garden}
  Garden:
    description: >-
      Snow on moss. One red camellia has opened. The hut is north, the spring east, the shed west.
      The path goes south.
    items: [camellia]
    scenery:
      moss: Forty years of doing nothing, done well.
      snow: It makes no sound. You listen anyway.
    passages: {east: Spring, west: Shed, south: Gate}
  Spring:
    description:
      - {when: {done: ice broken}, text: Black water in a stone basin. The moon will be in it later.}
      - A stone basin, lidded with ice. Beside it, a pebble the size of a fist.
    items: [pebble]
    scenery:
      basin: Water, enough for a kettle.
      ice:
        - {when: {done: ice broken}, text: In pieces.}
        - Too thick for a knuckle. Not for a stone.
  Shed:
    description: Dimness. A smell of straw. A mouse has been here, and has gone.
    items: [broom, charcoal, flint]
    scenery:
      straw: A mouse-shaped hollow.
  Gate:
    description:
      - {when: {done: swept}, text: "The path, nine wet stones. A small bell hangs at the gate."}
      - The path is somewhere under the snow. A small bell hangs at the gate.
    scenery:
      path:
        - {when: {done: swept}, text: Already a few new flakes. Leave them.}
        - He is lame now, they say. It should be swept.
      bell: Rung, it tells a guest that all is ready.
items:
  kettle:
    description:
      - {when: {done: boiled}, text: It sounds like wind in pines.}
      - {when: {done: filled}, text: Heavy with cold water.}
      - Iron. Empty.
  tea bowl: {fixed: true, aliases: [tea, cup], description: "Cracked once, mended with gold. The green powder is already in it."}
  hearth:
    scenery: true
    aliases: [fire, hook]
    description:
      - {when: {done: burning}, text: A red eye in the ash.}
      - {when: {done: laid}, text: "Charcoal, waiting for a spark."}
      - Cold ash. No charcoal.
  vase: {scenery: true, description: A joint of bamboo.}
  camellia: {aliases: [flower], description: Red. That is all.}
  pebble: {aliases: [stone, rock], description: It fits the hand.}
  broom: {description: Twigs.}
  charcoal: {description: "Last year's oak."}
  flint: {description: "A spark, asleep."}
  friend: {scenery: true, hidden: true, aliases: [guest], description: So old. He is thinking the same.}
rules:
  - on: read scroll
    then: {say: *scroll}
  - on: [break ice, break ice with pebble, hit ice, hit ice with pebble, crack ice, throw pebble at ice]
    when: {has: pebble, not_done: ice broken}
    then: {say: One knock. A crow leaves the hill., set: ice broken, score: 1}
    else:
      - {when: {done: ice broken}, text: It is broken enough.}
      - Your hand is softer than the ice. Take up the pebble.
  - on: [fill kettle, fill kettle with water, fill kettle from basin, put kettle in basin, dip kettle]
    when: {at: Spring, has: kettle, done: ice broken, not_done: filled}
    then: {say: The kettle's note rises as it fills., set: filled, score: 1}
    else:
      - {when: {done: filled}, text: Full.}
      - {when: {at: Spring, not_done: ice broken}, text: "First, the ice."}
      - Bring the kettle to the spring.
  - on: [sweep path, sweep path with broom, sweep snow, sweep, clear path, use broom]
    when: {at: Gate, has: broom, not_done: swept}
    then: {say: "Stone by stone, the path remembers itself.", set: swept, score: 1}
    else:
      - {when: {done: swept}, text: Swept.}
      - A broom. The path by the gate. Both are needed.
  - on: [put camellia in vase, arrange camellia]
    when: {at: Hut, has: camellia}
    then: {say: It leans a little. You let it., consume: camellia, set: flower, score: 1}
  - on: [put charcoal in hearth, put charcoal on hearth, lay charcoal, use charcoal]
    when: {at: Hut, has: charcoal}
    then: {say: "Three pieces, not quite touching.", consume: charcoal, set: laid}
  - on: [light hearth, light hearth with flint, use flint on hearth, strike flint, use flint, light charcoal]
    when: {at: Hut, has: flint, done: laid, not_done: burning}
    then: {say: A spark. A breath. A glow., set: burning, score: 1}
    else:
      - {when: {done: burning}, text: It burns.}
      - Charcoal in the hearth, and flint in the hand.
  - on: [boil kettle, boil water, put kettle on hearth, hang kettle, hang kettle on hearth, heat kettle]
    when: {at: Hut, has: kettle, done: [filled, burning], not_done: boiled}
    then: {say: "You hang it. In time, the sound of wind in pines.", move: {kettle: Hut}, set: boiled, score: 1}
    else:
      - {when: {done: boiled}, text: It is singing already.}
      - {when: {not_done: filled}, text: The kettle is empty.}
      - {when: {not_done: burning}, text: The hearth is cold.}
      - Bring the kettle to the hearth.
  - on: take kettle
    when: {not_done: boiled}
    else: Let it sing.
  - on: [ring bell, hit bell, pull bell]
    when: {done: [boiled, swept, flower], not_done: guest here}
    then: {say: One note. A straw hat comes out of the snow. He bows and goes up to the hut before you., reveal: friend, set: guest here, score: 1}
    else:
      - {when: {done: guest here}, text: He is here.}
      - {when: {not_done: swept}, text: Not yet. The path.}
      - {when: {not_done: flower}, text: Not yet. The vase is empty.}
      - Not yet. The water has not boiled.
  - on: [talk to friend, ask friend about anything]
    then: He smiles, and looks at the bowl.
  - on: [make tea bowl, serve tea bowl, pour tea bowl, whisk tea bowl, brew tea bowl, give tea bowl to friend, serve tea bowl to friend, make tea bowl for friend, serve friend, pour kettle, use kettle on tea bowl]
    when: {at: Hut, done: guest here}
    then: {say: Water. Whisk. You turn the bowl toward him., win: true}
    else: Tea waits for the guest. The guest waits for the bell.
endings:
  won: |-
    All that we had saved
    to tell each other:
    snow, falling on snow.
