# Ten puzzles that are independent of each other, for one point each. Model-written.
format: 1
title: The Grand Hotel Belvedere
intro: "An inspector is coming to decide about the hotel's third star, and you are all the\
  \ staff there is."
start: Lobby
goal:
  text: Get the hotel ready for the inspector
  done: [solved shirt, solved wine bottle, solved key cabinet, solved cuckoo clock,
    solved taps, solved jewel safe, solved doorman, solved dials, solved music box,
    solved toy duck]

rooms:
  Lobby:
    description: Palms in tubs, and a great deal of marble.
    exits: {east: Dining Room, south: Lounge}
    items: [key cabinet, tennis ball]
  Dining Room:
    description: Forty white tablecloths, holding their breath.
    exits: {west: Lobby, east: Scullery, south: Landing}
    items: [wine bottle, slipper]
  Scullery:
    description: Steam beads on the walls.
    exits: {west: Dining Room, south: Laundry}
    items: [dry dial, soak dial, rinse dial, toy duck]
  Lounge:
    description: The sofas have seen better decades.
    exits: {east: Landing, north: Lobby, south: Terrace}
    items: [cuckoo clock, corkscrew, guest book]
  Landing:
    description: A red carpet runs off in all directions.
    exits: {west: Lounge, east: Laundry, north: Dining Room, south: Bathroom}
    items: [housekeeper's note, coat button, menu]
  Laundry:
    description: Sheets hang in rows like sails.
    exits: {west: Landing, north: Scullery, south: Bridal Suite}
    items: [shirt, lemon]
  Terrace:
    description: "A balustrade, and the lake beyond. Painted on the steps: THE FOUNTAIN'S\
      \ TAP IS THE COLOUR OF COAL."
    exits: {east: Bathroom, north: Lounge}
    items: [yellow tap, white tap, black tap, umbrella]
  Bathroom:
    description: The tub stands on four iron paws.
    exits: {west: Terrace, east: Bridal Suite, north: Landing}
    items: [instruction card, carnation, flat iron]
  Bridal Suite:
    description: More cushions than anyone could need.
    exits: {west: Bathroom, north: Laundry}
    items: [jewel safe, music box, top hat]

items:
  key cabinet:
    description: There is a keypad on its door. Type the number of the room that the inspector
      will sleep in.
    fixed: true
  tennis ball:
    description: Bald.
  wine bottle:
    description: Its stopper is driven deep into the neck, and no fingers will draw it out.
    fixed: true
  slipper:
    description: Monogrammed.
  dry dial:
    description: The dishwasher runs if you twist its three dials in the right order.
    fixed: true
  soak dial:
    description: The dishwasher runs if you twist its three dials in the right order.
    fixed: true
  rinse dial:
    description: The dishwasher runs if you twist its three dials in the right order.
    fixed: true
  toy duck:
    description: Yellow, and made to float.
  cuckoo clock:
    description: The bird leans out and will not go in. "I come out at night, now round, now
      thin, and I shine among the stars. Answer!"
    fixed: true
  corkscrew:
    description: A steel spiral on a handle.
  guest book:
    description: Open at today.
    text: The honeymooners have 11. The lady who is coming to inspect us has 28. The colonel,
      as ever, has 35.
  housekeeper's note:
    description: A few lines, written in a hurry.
    text: A yellow toy has strayed. Leave it in the room where people get into hot water.
    fixed: true
  coat button:
    description: Horn.
  menu:
    description: Entirely in French.
  shirt:
    description: "The inspector's own, sent on ahead. It is clean and dry, but covered in\
      \ creases."
    fixed: true
  lemon:
    description: Waxy.
  yellow tap:
    description: They are so corroded that you will only ever turn one of the three.
    fixed: true
  white tap:
    description: They are so corroded that you will only ever turn one of the three.
    fixed: true
  black tap:
    description: They are so corroded that you will only ever turn one of the three.
    fixed: true
  umbrella:
    description: Large, and tightly furled.
  instruction card:
    description: Curled by the damp.
    text: 'Dishwasher: as by hand. Let the plates sit in suds, then run clean water over them,
      and finish as a towel would.'
    fixed: true
  carnation:
    description: For a buttonhole.
  flat iron:
    description: Still hot.
  jewel safe:
    description: A voice from the little grating asks you to whisper the town where the manager
      got married.
    fixed: true
  music box:
    description: Its spring has run right down. The key is in its side, and you need nothing
      but your fingers.
    fixed: true
  top hat:
    description: Collapsible.

characters:
  Chambermaid:
    room: Landing
    description: She is counting towels, and would clearly rather gossip.
    persona: You are the chambermaid, and can think of only one thing. She is counting towels,
      and would clearly rather gossip.
    lines: ['The manager? Born in Bergen, trained in Cork, and had his wedding in Lisbon, with four hundred guests.']
  Doorman:
    room: Lobby
    description: He hovers just inside the door, looking at the sky.
    persona: You are the doorman, and can think of only one thing. He hovers just inside the
      door, looking at the sky.
    lines: ['It is pouring, and I must fetch her from the car. I need something to hold over her head.']

rules:
  - on: [use flat iron on shirt, iron shirt with flat iron, press shirt with flat iron,
      smooth shirt with flat iron, flatten shirt with flat iron]
    when: {at: Laundry, not_done: solved shirt}
    then: {say: It comes out as smooth as paper., set: solved shirt}
    else: There is no more to do about the shirt.
  - on: [iron shirt, press shirt, smooth shirt, flatten shirt]
    when: {done: solved shirt}
    then: {say: There is no more to do about the shirt.}
    else: Not with bare hands. Name what you would do it with.
  - on: examine shirt
    when: {done: solved shirt}
    then: {say: There is no more to do about the shirt.}

  - on: [use corkscrew on wine bottle, open wine bottle with corkscrew, uncork wine bottle with corkscrew,
      unstop wine bottle with corkscrew]
    when: {at: Dining Room, not_done: solved wine bottle}
    then: {say: 'A squeak, a pop, and the wine can breathe.', set: solved wine bottle}
    else: You have finished with the wine bottle.
  - on: [uncork wine bottle, unstop wine bottle]
    when: {done: solved wine bottle}
    then: {say: You have finished with the wine bottle.}
    else: You would have to name something to do that with.
  - on: examine wine bottle
    when: {done: solved wine bottle}
    then: {say: You have finished with the wine bottle.}

  - on: &type-28 [type 28, type 28 on key cabinet, enter 28, enter 28 on key cabinet,
      type key cabinet with 28]
    when: {at: Lobby, not_done: solved key cabinet}
    then: {say: The door swings out on rows of brass., set: solved key cabinet}
  - on: *type-28
    when: {at: Lobby, done: solved key cabinet}
    then: {say: You have finished with the key cabinet.}
  - on: [type 11, type 11 on key cabinet, type 35, type 35 on key cabinet]
    when: {at: Lobby, not_done: solved key cabinet}
    then: {say: No. The key cabinet will not accept that.}
  - on: examine key cabinet
    when: {done: solved key cabinet}
    then: {say: You have finished with the key cabinet.}

  - on: &answer-moon [answer moon, answer moon to cuckoo clock, reply moon,
      reply moon to cuckoo clock, answer cuckoo clock with moon]
    when: {at: Lounge, not_done: solved cuckoo clock}
    then:
      say: The bird bows and withdraws, and the clock goes on.
      set: solved cuckoo clock
  - on: *answer-moon
    when: {at: Lounge, done: solved cuckoo clock}
    then: {say: There is no more to do about the cuckoo clock.}
  - on: examine cuckoo clock
    when: {done: solved cuckoo clock}
    then: {say: There is no more to do about the cuckoo clock.}

  - on: [turn black tap, open black tap, use black tap, choose black tap]
    when: {at: Terrace, not_done: [solved taps, spoilt taps]}
    then: {say: 'The fountain coughs, then stands up ten feet tall.', set: solved taps}
    else: You have had your one try at the taps.
  - on: [turn yellow tap, open yellow tap, use yellow tap, choose yellow tap,
      turn white tap, open white tap, use white tap, choose white tap]
    when: {at: Terrace, not_done: [solved taps, spoilt taps]}
    then: {say: 'It comes off in your hand, and the others seize.', set: spoilt taps}
    else: You have had your one try at the taps.

  - on: &whisper-lisbon [whisper lisbon, whisper lisbon to jewel safe, answer lisbon,
      answer lisbon to jewel safe, whisper jewel safe with lisbon]
    when: {at: Bridal Suite, not_done: solved jewel safe}
    then:
      say: "The safe opens, ready for the guests' pearls."
      set: solved jewel safe
  - on: *whisper-lisbon
    when: {at: Bridal Suite, done: solved jewel safe}
    then: {say: You have seen to the jewel safe already.}
  - on: [whisper bergen, whisper bergen to jewel safe, whisper cork, whisper cork to jewel safe]
    when: {at: Bridal Suite, not_done: solved jewel safe}
    then: {say: That is not it. The jewel safe stays as before.}
  - on: examine jewel safe
    when: {done: solved jewel safe}
    then: {say: You have seen to the jewel safe already.}

  - on: [give umbrella, use umbrella on doorman, show umbrella to doorman]
    when: {at: Lobby, has: umbrella, not_done: solved doorman}
    then:
      say: He shakes it open and strides out like an admiral.
      consume: umbrella
      set: solved doorman
  - on: examine doorman
    when: {at: Lobby, done: solved doorman}
    then: {say: The doorman wants for nothing now.}

  - on: [twist soak dial, turn soak dial, use soak dial]
    when: {at: Scullery, not_done: solved dials}
    then: {say: Water gurgles in., set: dials one, clear: dials two}
  - on: [twist rinse dial, turn rinse dial, use rinse dial]
    when: {at: Scullery, done: dials one, not_done: [dials two, solved dials]}
    then: {say: The gurgle becomes a roar., set: dials two}
  - on: [twist dry dial, turn dry dial, use dry dial]
    when: {at: Scullery, done: dials two, not_done: solved dials}
    then: {say: The machine settles down to a contented hum., set: solved dials}
  - on: [twist rinse dial, turn rinse dial, use rinse dial, twist dry dial,
      turn dry dial, use dry dial]
    when: {at: Scullery, not_done: solved dials}
    then:
      say: It drains with a belch, and the dials snap back.
      clear: [dials one, dials two]
  - on: [twist soak dial, turn soak dial, use soak dial, twist rinse dial,
      turn rinse dial, use rinse dial, twist dry dial, turn dry dial, use dry dial]
    when: {done: solved dials}
    then: {say: Nothing about the dials needs you now.}

  - on: [wind music box, wind up music box, turn music box, crank music box,
      twist music box]
    when: {at: Bridal Suite, not_done: solved music box}
    then:
      say: A tiny waltz starts up, and the room is ready for a bride.
      set: solved music box
    else: There is no more to do about the music box.
  - on: examine music box
    when: {done: solved music box}
    then: {say: There is no more to do about the music box.}

  - on: [drop toy duck, leave toy duck, put toy duck, place toy duck, set toy duck,
      return toy duck]
    when: {at: Bathroom, has: toy duck, not_done: solved toy duck}
    then:
      say: It sits on the rim as if it had never been away.
      consume: toy duck
      set: solved toy duck
  - on: [leave toy duck, put toy duck, place toy duck, set toy duck, return toy duck]
    when: {done: solved toy duck}
    then: {say: Nothing about the toy duck needs you now.}
    else: This is not where that belongs.

endings:
  won: The inspector runs a finger along a shelf, looks at it, and writes down a star.
