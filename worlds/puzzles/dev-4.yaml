# Ten puzzles that are independent of each other, for one point each. Model-written.
format: 1
title: Moonbase Tansy
intro: The crew are out on a long survey, and you are the new hand left to mind the base.
start: Airlock
goal:
  text: Clear the base's list of faults
  done: [solved tomato plant, solved wheel, solved main console, solved medicine cabinet,
    solved kitchen robot, solved canisters, solved navigator, solved buttons,
    solved job sheet, solved outer door]

rooms:
  Airlock:
    description: Grey dust has got in, as it always does.
    exits: {east: Suit Room, south: Rover Bay}
    items: [brass plaque, outer door, battery]
  Suit Room:
    description: Empty suits hang in a row, like a queue.
    exits: {west: Airlock, east: Control Room}
    items: [dented canister, tall canister, tiny canister, dead torch]
  Control Room:
    description: Screens murmur to themselves.
    exits: {west: Suit Room, east: Radio Shack}
    items: [main console, photograph, toothbrush]
  Radio Shack:
    description: The Earth hangs in the one small window.
    exits: {west: Control Room, south: Greenhouse}
    items: [steam button, water button, ice button, pillow]
  Greenhouse:
    description: Warm, damp and violently green.
    exits: {north: Radio Shack, south: Galley}
    items: [tomato plant, harmonica]
  Galley:
    description: Everything here is held down with elastic.
    exits: {north: Greenhouse, west: Bunk Room}
    items: [kitchen robot, rota, moon rock]
  Bunk Room:
    description: Four beds, one of them made.
    exits: {east: Galley, west: Sick Bay}
    items: [spanner, captain's diary]
  Sick Bay:
    description: White, and smelling of mint.
    exits: {east: Bunk Room, west: Workshop}
    items: [medicine cabinet, sticky label, chess piece, paper clip]
  Workshop:
    description: A bench, a vice, and outlines where the tools should be.
    exits: {east: Sick Bay, north: Rover Bay}
    items: [job sheet, golf ball]
  Rover Bay:
    description: Tyre tracks lead to a very large door.
    exits: {south: Workshop, north: Airlock}
    items: [wheel, jug of water]

items:
  brass plaque:
    description: Screwed to the bulkhead.
    text: Blasted off on the 16th of May. Touched down here on the 19th. First hot bath on
      the 25th.
    fixed: true
  outer door:
    description: It listens for a password. Speak the name of the pet that belongs to whoever
      is on duty today.
    fixed: true
  battery:
    description: Fully charged.
  dented canister:
    description: One holds fresh air for the suits. The hose seals for ever to the first that
      you connect.
    fixed: true
  tall canister:
    description: One holds fresh air for the suits. The hose seals for ever to the first that
      you connect.
    fixed: true
  tiny canister:
    description: One holds fresh air for the suits. The hose seals for ever to the first that
      you connect.
    fixed: true
  dead torch:
    description: It feels oddly light.
    aliases: [flashlight]
  main console:
    description: It asks you to type the name of the planet where the captain was born.
    fixed: true
  photograph:
    description: 'Three of the crew with the pets they left at home: Joss with Comet, Wanda
      with Biscuit, Imre with Pickle.'
    fixed: true
  toothbrush:
    description: Somebody's.
  steam button:
    description: The aerial unfolds when the three are pressed in the right order.
    fixed: true
  water button:
    description: The aerial unfolds when the three are pressed in the right order.
    fixed: true
  ice button:
    description: The aerial unfolds when the three are pressed in the right order.
    fixed: true
  pillow:
    description: Plump and white.
  tomato plant:
    description: Its leaves hang limp, and its soil is as dry as biscuit.
    fixed: true
    aliases: [tomatoes, soil]
  harmonica:
    description: In the key of C.
  kitchen robot:
    description: It will not cook until someone plays its game. "I have pages and a spine,
      a cover but no bed, and libraries are full of me. Reply, please."
    fixed: true
  rota:
    description: Held up by a magnet.
    text: On duty yesterday, Imre. Today, Wanda. Tomorrow, Joss.
    fixed: true
  moon rock:
    description: Grey, like all the others.
  spanner:
    description: Steel, with an open jaw.
    aliases: [wrench]
  captain's diary:
    description: The clasp is broken.
    text: I went to school on Earth and worked for years over Venus, but I came into the world
      on Mars, and I miss it.
  medicine cabinet:
    description: A small keypad guards it. Enter the day of the month on which the crew landed.
    fixed: true
  sticky label:
    description: It has wandered a long way from the radio.
    text: 'Aerial buttons: go from the coldest to the hottest.'
    fixed: true
  chess piece:
    description: A black bishop.
  paper clip:
    description: Slightly sprung.
  job sheet:
    description: 'One job is left: make a light that can be carried into the ducts. It will
      take two things, one fitted into the other.'
    fixed: true
  golf ball:
    description: A long way from home.
  wheel:
    description: "The big six-sided nut that holds it on is loose, and fingers can't get it\
      \ tight enough."
    fixed: true
    aliases: [nut]
  jug of water:
    description: Nearly full.

characters:
  Engineer:
    room: Workshop
    description: Only her boots show from under the bench, but she can hear you.
    persona: You are the engineer, and can think of only one thing. Only her boots show from
      under the bench, but she can hear you.
    lines: ['Those canisters? The good one is the one I dropped down the steps. You can still see where it hit.']
  Navigator:
    room: Bunk Room
    description: He lies on his bunk, wide awake and eager to complain.
    persona: You are the navigator, and can think of only one thing. He lies on his bunk,
      wide awake and eager to complain.
    lines: ['How can I sleep with my head flat on this hard board? I want something soft under it.']

rules:
  - on: [use jug of water on tomato plant, water tomato plant with jug of water,
      pour jug of water on tomato plant, empty jug of water on tomato plant,
      revive tomato plant with jug of water]
    when: {at: Greenhouse, not_done: solved tomato plant}
    then:
      say: The soil darkens. Leaf by leaf, the plant sits up.
      set: solved tomato plant
    else: That business with the tomato plant is settled.
  - on: [water tomato plant, revive tomato plant]
    when: {done: solved tomato plant}
    then: {say: That business with the tomato plant is settled.}
    else: Not with bare hands. Name what you would do it with.
  - on: examine tomato plant
    when: {done: solved tomato plant}
    then: {say: That business with the tomato plant is settled.}

  - on: [use spanner on wheel, tighten wheel with spanner, fix wheel with spanner,
      turn wheel with spanner, repair wheel with spanner]
    when: {at: Rover Bay, not_done: solved wheel}
    then:
      say: You lean on it until it squeaks. That will stay on.
      set: solved wheel
    else: Nothing about the wheel needs you now.
  - on: [tighten wheel, fix wheel, turn wheel, repair wheel]
    when: {done: solved wheel}
    then: {say: Nothing about the wheel needs you now.}
    else: You would have to name something to do that with.
  - on: examine wheel
    when: {done: solved wheel}
    then: {say: Nothing about the wheel needs you now.}

  - on: &type-mars [type mars, type mars on main console, enter mars, enter mars on main console,
      type main console with mars]
    when: {at: Control Room, not_done: solved main console}
    then:
      say: WELCOME, says the console, and the alarms stop blinking.
      set: solved main console
  - on: *type-mars
    when: {at: Control Room, done: solved main console}
    then: {say: That business with the main console is settled.}
  - on: [type earth, type earth on main console, type venus, type venus on main console]
    when: {at: Control Room, not_done: solved main console}
    then: {say: No. The main console will not accept that.}
  - on: examine main console
    when: {done: solved main console}
    then: {say: That business with the main console is settled.}

  - on: &enter-19 [enter 19, enter 19 on medicine cabinet, type 19, type 19 on medicine cabinet,
      enter medicine cabinet with 19]
    when: {at: Sick Bay, not_done: solved medicine cabinet}
    then:
      say: The cabinet unlocks with a polite cough.
      set: solved medicine cabinet
  - on: *enter-19
    when: {at: Sick Bay, done: solved medicine cabinet}
    then: {say: You have finished with the medicine cabinet.}
  - on: [enter 16, enter 16 on medicine cabinet, enter 25, enter 25 on medicine cabinet]
    when: {at: Sick Bay, not_done: solved medicine cabinet}
    then: {say: That is not it. The medicine cabinet stays as before.}
  - on: examine medicine cabinet
    when: {done: solved medicine cabinet}
    then: {say: You have finished with the medicine cabinet.}

  - on: &reply-book [reply book, reply book to kitchen robot, reply books,
      reply books to kitchen robot, answer book, answer book to kitchen robot,
      answer books, answer books to kitchen robot, reply kitchen robot with book,
      reply kitchen robot with books]
    when: {at: Galley, not_done: solved kitchen robot}
    then:
      say: '"Correct," says the robot, delighted, and starts on the pancakes.'
      set: solved kitchen robot
  - on: *reply-book
    when: {at: Galley, done: solved kitchen robot}
    then: {say: That business with the kitchen robot is settled.}
  - on: examine kitchen robot
    when: {done: solved kitchen robot}
    then: {say: That business with the kitchen robot is settled.}

  - on: [connect dented canister, attach dented canister, use dented canister,
      choose dented canister]
    when: {at: Suit Room, not_done: [solved canisters, spoilt canisters]}
    then: {say: 'Air hisses in, and the suits plump up.', set: solved canisters}
    else: You have had your one try at the canisters.
  - on: [connect tall canister, attach tall canister, use tall canister,
      choose tall canister, connect tiny canister, attach tiny canister, use tiny canister,
      choose tiny canister]
    when: {at: Suit Room, not_done: [solved canisters, spoilt canisters]}
    then:
      say: The gauge stays at nothing, and the hose will not come off.
      set: spoilt canisters
    else: You have had your one try at the canisters.

  - on: [give pillow, use pillow on navigator, show pillow to navigator]
    when: {at: Bunk Room, has: pillow, not_done: solved navigator}
    then:
      say: He is snoring before you have let go of it.
      consume: pillow
      set: solved navigator
  - on: examine navigator
    when: {at: Bunk Room, done: solved navigator}
    then: {say: The navigator wants for nothing now.}

  - on: [press ice button, push ice button, use ice button]
    when: {at: Radio Shack, not_done: solved buttons}
    then:
      say: Something whirs on the roof.
      set: buttons one
      clear: buttons two
  - on: [press water button, push water button, use water button]
    when: {at: Radio Shack, done: buttons one, not_done: [buttons two, solved buttons]}
    then: {say: The whirring climbs a note., set: buttons two}
  - on: [press steam button, push steam button, use steam button]
    when: {at: Radio Shack, done: buttons two, not_done: solved buttons}
    then:
      say: The aerial opens like a daisy, and the Earth says hello.
      set: solved buttons
  - on: [press water button, push water button, use water button, press steam button,
      push steam button, use steam button]
    when: {at: Radio Shack, not_done: solved buttons}
    then:
      say: A buzzer sounds, and the aerial folds itself away again.
      clear: [buttons one, buttons two]
  - on: [press ice button, push ice button, use ice button, press water button,
      push water button, use water button, press steam button, push steam button,
      use steam button]
    when: {done: solved buttons}
    then: {say: That business with the buttons is settled.}

  - on: [use dead torch on battery, combine dead torch with battery, combine battery with dead torch,
      join dead torch to battery, join battery to dead torch, put dead torch on battery,
      put battery on dead torch, insert dead torch with battery, insert battery with dead torch,
      fit dead torch with battery, fit battery with dead torch, load dead torch with battery,
      load battery with dead torch, combine dead torch and battery, combine battery and dead torch]
    when: {has: [dead torch, battery], not_done: solved job sheet}
    then:
      say: A click, and a white beam jumps across the room.
      consume: [dead torch, battery]
      set: solved job sheet
  - on: [use dead torch on job sheet, use battery on job sheet]
    when: {done: solved job sheet}
    then: {say: You have finished with the job sheet.}
    else: That is half of what you need. Put it together with the other half.
  - on: examine job sheet
    when: {done: solved job sheet}
    then: {say: Nothing about the job sheet needs you now.}

  - on: &speak-biscuit [speak biscuit, speak biscuit to outer door, answer biscuit,
      answer biscuit to outer door, whisper biscuit, whisper biscuit to outer door,
      enter biscuit, enter biscuit to outer door, speak outer door with biscuit]
    when: {at: Airlock, not_done: solved outer door}
    then:
      say: The door tests its seals and pronounces itself ready.
      set: solved outer door
  - on: *speak-biscuit
    when: {at: Airlock, done: solved outer door}
    then: {say: You have seen to the outer door already.}
  - on: [speak comet, speak comet to outer door, speak pickle, speak pickle to outer door]
    when: {at: Airlock, not_done: solved outer door}
    then: {say: That is not it. The outer door stays as before.}
  - on: examine outer door
    when: {done: solved outer door}
    then: {say: You have seen to the outer door already.}

endings:
  won: "Ten green lamps. Out on the grey plain, the rover's lights turn for home."
