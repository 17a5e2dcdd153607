# Five puzzles, each of which opens the way to the next. Model-written.
format: 1
title: The Dragon Under the Bakery
intro: >-
  The bread of this town has always been baked by a small dragon, who lives under the oven
  and is paid in compliments. This morning the oven is cold. It is ten to five.
start: Shop
goal:
  text: Get the oven lit before the town wakes
  done: [bakehouse open, trapdoor clear, cellar open, dragon fed, oven lit]

rooms:
  Shop:
    description: Bare shelves, and the street still blue in the window.
    exits: {east: Yard, north: Bakehouse}
    items: [bakehouse door, sampler, paper bag]
  Yard:
    description: Frost on the cobbles. One star is working late.
    exits: {west: Shop}
    items: [broom, flowerpot, clothes peg]
  Bakehouse:
    description: You have never heard it quiet before. The oven door hangs open like a yawn.
    exits: {south: Shop, east: Larder, down: Cellar Steps}
    items: [heap of flour, rolling pin]
    locked: true
  Larder:
    description: Jars stand in order of height, like a school photograph.
    exits: {west: Bakehouse}
    items: [recipe card, honey, pickled onion]
  Cellar Steps:
    description: Each step is a little less cold than the last. Somewhere below, someone sniffs.
    exits: {up: Bakehouse, north: Den}
    items: [stone imp]
    locked: true
  Den:
    description: A nest of oven gloves, under three chimneys that go up into the dark.
    exits: {south: Cellar Steps}
    items: [red chain, white chain, green chain]
    locked: true

items:
  bakehouse door:
    description: >-
      It has no keyhole, only a small brass ear. To be let in, whisper the name of the
      baker's grandmother.
    aliases: [ear]
    fixed: true
  sampler:
    description: Cross-stitch, with a border of buns.
    text: Built by my uncle Ned. Kept by my mother Rose. Every recipe from my granny Mabel.
    fixed: true
  paper bag: {description: "Empty, but it remembers doughnuts."}
  broom: {description: Birch twigs on a long handle.}
  flowerpot: {description: A geranium is thinking about spring in it.}
  clothes peg: {description: "Wooden, with a surprised expression."}
  heap of flour:
    description: >-
      A sack has burst all over the trapdoor. The floor must be swept before you can find
      the ring.
    aliases: [floor, trapdoor]
    fixed: true
  rolling pin: {description: "Beech, and older than you are."}
  recipe card:
    description: Soft with butter.
    text: To light the oven, open the chimney whose chain is the colour of snow.
    fixed: true
  honey: {description: A fat golden jar of it.}
  pickled onion: {description: It looks back at you.}
  stone imp:
    description: >-
      It holds the gate shut with both arms. "I am white and I am woolly," it says, "I eat
      grass and I go baa. Answer, and you may pass."
    aliases: [gate]
    fixed: true
  red chain: &chain
    description: Pull one of the three to open a chimney. There is breath for only one try.
    fixed: true
  white chain: *chain
  green chain: *chain

characters:
  Dragon:
    room: Den
    description: >-
      She is the size of a spaniel. "My throat is too sore for fire," she croaks. "I need
      something sweet and runny, that bees make."
    persona: You are a small, proud dragon who heats a bakery's oven. You speak briefly.
    lines: [A sore throat wants something sweet from a hive. After that it is all a matter of chimneys.]

rules:
  - on: [whisper mabel, whisper mabel to door, answer mabel, whisper granny mabel]
    when: {at: Shop, not_done: bakehouse open}
    then:
      say: The ear turns pink with pleasure, and the door to the north swings in.
      unlock: Bakehouse
      set: bakehouse open
  - on: [whisper ned, whisper ned to door, whisper rose, whisper rose to door]
    when: {at: Shop, not_done: bakehouse open}
    then: {say: "The ear waits, politely, for a different relation."}

  - on: [use broom on flour, sweep flour with broom, brush flour with broom,
      clear flour with broom, clean flour with broom, sweep flour, sweep]
    when: {at: Bakehouse, has: broom, not_done: trapdoor clear}
    then:
      say: You raise a blizzard. When it settles there is an iron ring, and a way down.
      consume: heap of flour
      unlock: Cellar Steps
      set: trapdoor clear

  - on: [answer sheep, answer sheep to imp, answer lamb, answer lamb to imp, reply sheep]
    when: {at: Cellar Steps, not_done: cellar open}
    then:
      say: '"I only know the one," the imp admits, and lets go of the gate to the north.'
      unlock: Den
      set: cellar open

  - on: [give honey, use honey on dragon, feed honey to dragon, feed dragon with honey]
    when: {at: Den, has: honey}
    then:
      say: She licks the jar clean and tries a small smoke ring. "Ready when you are."
      consume: honey
      set: dragon fed

  - on: [pull white chain, use white chain, tug white chain]
    when: {done: dragon fed}
    then: {say: A flap clanks open. The dragon breathes in for a very long time., set: oven lit}
    else: The dragon coughs. Nothing is going up any chimney until her throat is better.
  - on: [pull red chain, use red chain, tug red chain,
      pull green chain, use green chain, tug green chain]
    when: {done: dragon fed}
    then:
      say: She blows with all her heart, up the wrong chimney. The town has hot baths and no bread.
      lose: true
    else: The dragon coughs. Nothing is going up any chimney until her throat is better.

endings:
  won: >-
    By six the whole street smells of crust. You tell the dragon that she is magnificent, and
    she says that she knows.
