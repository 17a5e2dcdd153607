# Ten puzzles that are independent of each other, for one point each. Model-written.
format: 1
title: The Wizard's Day Off
intro: Your master has gone fishing. He has left you the house, and the house knows it.
start: Porch
goal:
  text: Put the wizard's house in order
  done: [solved hedge, solved brass face, solved ghost, solved spell book, solved mushrooms,
    solved flasks, solved breakfast tray, solved star machine, solved cat, solved nightcap]

rooms:
  Porch:
    description: The doormat says GO AWAY, but kindly.
    exits: {east: Hallway, south: Herb Garden}
    items: [brass face, acorn]
  Hallway:
    description: Longer inside than out.
    exits: {west: Porch, east: Study}
    items: [wizard's note, mug of hot water]
  Study:
    description: The books stop talking as you come in.
    exits: {west: Hallway, east: Potion Room}
    items: [spell book, calendar]
  Potion Room:
    description: Something purple is always just about to boil over.
    exits: {west: Study, south: Kitchen}
    items: [salty flask, sweet flask, sour flask, left glove]
  Kitchen:
    description: The kettle sulks on the hob.
    exits: {north: Potion Room, south: Bedroom}
    items: [breakfast tray, nightcap, hourglass]
  Bedroom:
    description: A four-poster, with stars on the quilt.
    exits: {north: Kitchen, west: Observatory}
    items: [framed diploma, cat, bent wand]
  Observatory:
    description: A dome, open a crack.
    exits: {east: Bedroom, west: Attic}
    items: [star machine, shears]
  Attic:
    description: Trunks, and the dust of several centuries.
    exits: {east: Observatory, west: Cellar}
    items: [ghost, shelf list, dragon scale]
  Cellar:
    description: 'Steps go down further than you care to. Scratched on the wall: THE SAFE
      MUSHROOM IS MARKED LIKE A ZEBRA.'
    exits: {east: Attic, north: Herb Garden}
    items: [striped mushroom, plain mushroom, spotted mushroom, glass eye]
  Herb Garden:
    description: The thyme is running backwards.
    exits: {south: Cellar, north: Porch}
    items: [hedge, blue pebble, tea bag]

items:
  brass face:
    description: It peers from the door. "I am frozen water. I float in your drink, and you
      skate on me. Answer, or no letters get in."
    fixed: true
  acorn:
    description: Humming slightly.
  wizard's note:
    description: A few lines, written in a hurry.
    text: I have mislaid what I wear on my head while I sleep. Leave it in the room where
      I shall want it.
    fixed: true
  mug of hot water:
    description: It never cools.
  spell book:
    description: 'It is clamped shut. The cover says: chant the name of the one who taught
      my owner.'
    fixed: true
  calendar:
    description: Tonight is ringed.
    text: Last night, the Goat comet. Tonight, the Herring comet. Tomorrow, the Teapot comet.
  salty flask:
    description: One of these will calm the cauldron. You get to pour a single one.
    fixed: true
  sweet flask:
    description: One of these will calm the cauldron. You get to pour a single one.
    fixed: true
  sour flask:
    description: One of these will calm the cauldron. You get to pour a single one.
    fixed: true
  left glove:
    description: It waves.
  breakfast tray:
    description: A card on it asks for the wizard's usual hot drink. Two things must be put
      together to make it.
    fixed: true
  nightcap:
    description: Long, with a tassel.
  hourglass:
    description: Running upwards.
  framed diploma:
    description: It hangs over the bed.
    text: Awarded to our wizard, son of Grimble, pupil of Orla, and rival of Tobit.
    fixed: true
  cat:
    description: It will not get off the wizard's robe until it has been made to purr. An
      empty hand is all it wants.
    fixed: true
  bent wand:
    description: Quite dead.
  star machine:
    description: It has a dial. You must dial the number of the shelf where tonight's comet
      is filed.
    fixed: true
  shears:
    description: Two long blades on a bolt.
  ghost:
    description: 'It will stop moaning if you solve this: "I carry my house on my back, go
      very slowly, and leave a silver trail." It begs you to guess.'
    fixed: true
  shelf list:
    description: Tacked to a beam.
    text: 'Comets: Teapot on shelf 3, Goat on shelf 5, Herring on shelf 8.'
    fixed: true
  dragon scale:
    description: Warm.
  striped mushroom:
    description: "Pick one for the wizard's supper. The moment you do, the other two will\
      \ run away."
    fixed: true
  plain mushroom:
    description: "Pick one for the wizard's supper. The moment you do, the other two will\
      \ run away."
    fixed: true
  spotted mushroom:
    description: "Pick one for the wizard's supper. The moment you do, the other two will\
      \ run away."
    fixed: true
  glass eye:
    description: It follows you.
  hedge:
    description: It has grown so shaggy that its twigs hide the gate.
    fixed: true
  blue pebble:
    description: Only a pebble.
  tea bag:
    description: Smoky.

characters:
  Raven:
    room: Hallway
    description: It has the air of a bird that knows something and wants to be asked.
    persona: You are the raven, and can think of only one thing. It has the air of a bird
      that knows something and wants to be asked.
    lines: ['When the cauldron frets, it likes whichever tastes of the sea.']

rules:
  - on: [use shears on hedge, cut hedge with shears, trim hedge with shears,
      clip hedge with shears, prune hedge with shears]
    when: {at: Herb Garden, not_done: solved hedge}
    then: {say: 'Snip by snip, the gate comes back into the world.', set: solved hedge}
    else: You have finished with the hedge.
  - on: [cut hedge, trim hedge, clip hedge, prune hedge]
    when: {done: solved hedge}
    then: {say: You have finished with the hedge.}
    else: You would have to name something to do that with.
  - on: examine hedge
    when: {done: solved hedge}
    then: {say: You have finished with the hedge.}

  - on: &answer-ice [answer ice, answer ice to brass face, answer ice cube,
      answer ice cube to brass face, reply ice, reply ice to brass face, reply ice cube,
      reply ice cube to brass face, answer brass face with ice, answer brass face with ice cube]
    when: {at: Porch, not_done: solved brass face}
    then:
      say: It opens its mouth, and the post drops through.
      set: solved brass face
  - on: *answer-ice
    when: {at: Porch, done: solved brass face}
    then: {say: You have finished with the brass face.}
  - on: examine brass face
    when: {done: solved brass face}
    then: {say: You have finished with the brass face.}

  - on: &guess-snail [guess snail, guess snail to ghost, guess snails, guess snails to ghost,
      answer snail, answer snail to ghost, answer snails, answer snails to ghost,
      guess ghost with snail, guess ghost with snails]
    when: {at: Attic, not_done: solved ghost}
    then:
      say: '"So that''s what it was," says the ghost, and fades, content.'
      set: solved ghost
  - on: *guess-snail
    when: {at: Attic, done: solved ghost}
    then: {say: That business with the ghost is settled.}
  - on: examine ghost
    when: {done: solved ghost}
    then: {say: That business with the ghost is settled.}

  - on: &chant-orla [chant orla, chant orla to spell book, speak orla, speak orla to spell book,
      answer orla, answer orla to spell book, chant spell book with orla]
    when: {at: Study, not_done: solved spell book}
    then:
      say: The clasps spring open, and the pages air themselves.
      set: solved spell book
  - on: *chant-orla
    when: {at: Study, done: solved spell book}
    then: {say: Nothing about the spell book needs you now.}
  - on: [chant grimble, chant grimble to spell book, chant tobit, chant tobit to spell book]
    when: {at: Study, not_done: solved spell book}
    then: {say: That is not it. The spell book stays as before.}
  - on: examine spell book
    when: {done: solved spell book}
    then: {say: Nothing about the spell book needs you now.}

  - on: [pick striped mushroom, take striped mushroom, pluck striped mushroom,
      choose striped mushroom]
    when: {at: Cellar, not_done: [solved mushrooms, spoilt mushrooms]}
    then:
      say: It smells of butter, and goes off to the pantry by itself.
      set: solved mushrooms
    else: You have had your one try at the mushrooms.
  - on: [pick plain mushroom, take plain mushroom, pluck plain mushroom, choose plain mushroom,
      pick spotted mushroom, take spotted mushroom, pluck spotted mushroom,
      choose spotted mushroom]
    when: {at: Cellar, not_done: [solved mushrooms, spoilt mushrooms]}
    then:
      say: It smells of socks. The other two are already gone.
      set: spoilt mushrooms
    else: You have had your one try at the mushrooms.

  - on: [pour sweet flask, use sweet flask, empty sweet flask, choose sweet flask]
    when: {at: Potion Room, not_done: [solved flasks, spoilt flasks]}
    then: {say: The cauldron sighs and settles to a simmer., set: solved flasks}
    else: You have had your one try at the flasks.
  - on: [pour salty flask, use salty flask, empty salty flask, choose salty flask,
      pour sour flask, use sour flask, empty sour flask, choose sour flask]
    when: {at: Potion Room, not_done: [solved flasks, spoilt flasks]}
    then: {say: 'The cauldron turns to stone, contents and all.', set: spoilt flasks}
    else: You have had your one try at the flasks.

  - on: [use tea bag on mug of hot water, combine tea bag with mug of hot water,
      combine mug of hot water with tea bag, join tea bag to mug of hot water,
      join mug of hot water to tea bag, put tea bag on mug of hot water, put mug of hot water on tea bag,
      dip tea bag with mug of hot water, dip mug of hot water with tea bag,
      dunk tea bag with mug of hot water, dunk mug of hot water with tea bag,
      steep tea bag with mug of hot water, steep mug of hot water with tea bag,
      combine tea bag and mug of hot water, combine mug of hot water and tea bag]
    when: {has: [tea bag, mug of hot water], not_done: solved breakfast tray}
    then:
      say: The water turns amber, and the mug floats off to its tray.
      consume: [tea bag, mug of hot water]
      set: solved breakfast tray
  - on: [use tea bag on breakfast tray, use mug of hot water on breakfast tray]
    when: {done: solved breakfast tray}
    then: {say: You have seen to the breakfast tray already.}
    else: That is half of what you need. Put it together with the other half.
  - on: examine breakfast tray
    when: {done: solved breakfast tray}
    then: {say: Nothing about the breakfast tray needs you now.}

  - on: &dial-8 [dial 8, dial 8 on star machine, dial eight, dial eight on star machine,
      enter 8, enter 8 on star machine, enter eight, enter eight on star machine,
      type 8, type 8 on star machine, type eight, type eight on star machine,
      dial star machine with 8, dial star machine with eight]
    when: {at: Observatory, not_done: solved star machine}
    then: {say: Brass planets begin to circle., set: solved star machine}
  - on: *dial-8
    when: {at: Observatory, done: solved star machine}
    then: {say: You have seen to the star machine already.}
  - on: [dial 3, dial 3 on star machine, dial 5, dial 5 on star machine]
    when: {at: Observatory, not_done: solved star machine}
    then: {say: 'A pause, and nothing. The star machine expected something else.'}
  - on: examine star machine
    when: {done: solved star machine}
    then: {say: You have seen to the star machine already.}

  - on: [stroke cat, pet cat, pat cat, scratch cat, tickle cat, rub cat, cuddle cat]
    when: {at: Bedroom, not_done: solved cat}
    then:
      say: It purrs like a mill, stretches, and strolls off the robe.
      set: solved cat
    else: You have finished with the cat.
  - on: examine cat
    when: {done: solved cat}
    then: {say: You have finished with the cat.}

  - on: [drop nightcap, leave nightcap, put nightcap, place nightcap, set nightcap,
      return nightcap]
    when: {at: Bedroom, has: nightcap, not_done: solved nightcap}
    then:
      say: It crawls under the pillow and curls up.
      consume: nightcap
      set: solved nightcap
  - on: [leave nightcap, put nightcap, place nightcap, set nightcap, return nightcap]
    when: {done: solved nightcap}
    then: {say: That business with the nightcap is settled.}
    else: This is not where that belongs.

endings:
  won: He comes home with no fish, looks about, and for once can find nothing to turn you
    into.
