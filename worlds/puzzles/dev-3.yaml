# Ten puzzles that are independent of each other, for one point each. Model-written.
format: 1
title: Saint Odo's School
intro: Term starts tomorrow, and the caretaker has left you his keys and his apologies.
start: Playground
goal:
  text: Have the school in order before term begins
  done: [solved pencils, solved puddle, solved computer, solved blackboard,
    solved switches, solved hutches, solved gardener, solved bells, solved prop table,
    solved paint cupboard]

rooms:
  Playground:
    description: A hopscotch grid, fading at the far end.
    exits: {north: Corridor, east: Garden}
    items: [tortoise hutch, hamster hutch, rabbit hutch, length of string]
  Corridor:
    description: Forty empty pegs at the height of your hip.
    exits: {south: Playground, west: Classroom, east: Art Room, north: Assembly Hall}
    items: [round switch, triangular switch, square switch, floor plan, bendy stick]
  Classroom:
    description: 'Small desks in rows. A frieze along the wall says: FIRST THE SEED, THEN
      WHAT GROWS FROM IT, AND LAST WHAT WE PICK AND EAT.'
    exits: {east: Corridor}
    items: [pencils, mop]
  Art Room:
    description: Every surface has been some other colour.
    exits: {west: Corridor}
    items: [blackboard, paint cupboard, penknife]
  Assembly Hall:
    description: Floor polish, and the ghost of a hymn.
    exits: {south: Corridor, west: Kitchen, east: Staff Room, up: Bell Loft}
    items: [school banner, prop table, gym shoe, magnet]
  Kitchen:
    description: Pans big enough to bathe in.
    exits: {east: Assembly Hall}
    items: [puddle, conker]
  Staff Room:
    description: Deep armchairs, and eleven unwashed mugs.
    exits: {west: Assembly Hall}
    items: [computer, newsletter, woolly gloves]
  Bell Loft:
    description: 'Dust turns in the light. Chalked on a rafter: the live switch is the shape
      of a wheel.'
    exits: {down: Assembly Hall}
    items: [apple bell, tree bell, pip bell, recorder]
  Garden:
    description: Bean rows and a leaning scarecrow.
    exits: {west: Playground}
    items: [cook's memo]

items:
  tortoise hutch:
    description: You may open just one of the three, to let the school mascot out for its
      run. The others then stay bolted.
    fixed: true
  hamster hutch:
    description: You may open just one of the three, to let the school mascot out for its
      run. The others then stay bolted.
    fixed: true
  rabbit hutch:
    description: You may open just one of the three, to let the school mascot out for its
      run. The others then stay bolted.
    fixed: true
  length of string:
    description: Thin and strong.
  round switch:
    description: Press one of these to bring the lights on. The old fuse will stand a single
      attempt.
    fixed: true
  triangular switch:
    description: Press one of these to bring the lights on. The old fuse will stand a single
      attempt.
    fixed: true
  square switch:
    description: Press one of these to bring the lights on. The old fuse will stand a single
      attempt.
    fixed: true
  floor plan:
    description: Drawn with a ruler.
    text: Herons are in room 9, Badgers in room 14 and Otters in room 22.
  bendy stick:
    description: It springs back when you flex it.
  pencils:
    description: A whole jar of them, every one worn too blunt to write.
    fixed: true
    aliases: [pencil]
  mop:
    description: It has a head like a sheepdog.
  blackboard:
    description: 'Last term''s teaser is still up: "I am made of snow, with a carrot for a
      nose, and the sun is the end of me." Write your answer underneath.'
    fixed: true
  paint cupboard:
    description: The padlock has numbered wheels. A sticker says to enter the room number
      of the class that won sports day.
    fixed: true
  penknife:
    description: It folds into its own handle.
    aliases: [knife]
  school banner:
    description: It shows the mascot, a creature with very long ears, in the middle of a hop.
    fixed: true
  prop table:
    description: 'The list for the play has one thing not crossed off: a weapon for Robin
      Hood to shoot arrows from. Two odds and ends, joined, would do.'
    fixed: true
  gym shoe:
    description: Nameless.
  magnet:
    description: Red, with bare tips.
  puddle:
    description: Milk has been spilt right across the floor, and somebody is going to slip.
    fixed: true
    aliases: [milk]
  conker:
    description: A veteran.
  computer:
    description: "The screen says: Forgotten your password? Type the head teacher's favourite\
      \ fruit."
    fixed: true
  newsletter:
    description: One side of one sheet.
    text: 'Sports day: the Otters came last, the Herons second, and the Badgers beat them
      both.'
  woolly gloves:
    description: A pair, in school colours.
  apple bell:
    description: Each has a picture cast on it. Ring the three in order to set the school
      clock going.
    fixed: true
  tree bell:
    description: Each has a picture cast on it. Ring the three in order to set the school
      clock going.
    fixed: true
  pip bell:
    description: Each has a picture cast on it. Ring the three in order to set the school
      clock going.
    fixed: true
  recorder:
    description: Tooth-marked.
  cook's memo:
    description: Spotted with gravy.
    text: "The head teacher can't abide a banana and will put up with a plum, but loves a\
      \ cherry above all things."

characters:
  Gardener:
    room: Garden
    description: She keeps blowing on her fingers. "Blue with cold, all ten of them," she
      says. "What I'd give for something to put them in."
    persona: You are the gardener, and can think of only one thing. She keeps blowing on her
      fingers. "Blue with cold, all ten of them," she says. "What I'd give for something to
      put them in."
    lines: [My hat is warm and my boots are warm. It is only my hands that are freezing.]

rules:
  - on: [use penknife on pencils, sharpen pencils with penknife, whittle pencils with penknife,
      cut pencils with penknife]
    when: {at: Classroom, not_done: solved pencils}
    then:
      say: Shavings curl to the floor, and thirty points stand ready.
      set: solved pencils
    else: There is no more to do about the pencils.
  - on: [sharpen pencils, whittle pencils, cut pencils]
    when: {done: solved pencils}
    then: {say: There is no more to do about the pencils.}
    else: You would have to name something to do that with.
  - on: examine pencils
    when: {done: solved pencils}
    then: {say: There is no more to do about the pencils.}

  - on: [use mop on puddle, mop puddle with mop, clean puddle with mop, wipe puddle with mop,
      dry puddle with mop, soak puddle with mop]
    when: {at: Kitchen, not_done: solved puddle}
    then: {say: 'A few wide sweeps, and the tiles are dry.', set: solved puddle}
    else: There is no more to do about the puddle.
  - on: [mop puddle, clean puddle, wipe puddle, dry puddle, soak puddle]
    when: {done: solved puddle}
    then: {say: There is no more to do about the puddle.}
    else: Not with bare hands. Name what you would do it with.
  - on: examine puddle
    when: {done: solved puddle}
    then: {say: There is no more to do about the puddle.}

  - on: &type-cherry [type cherry, type cherry on computer, type cherries,
      type cherries on computer, enter cherry, enter cherry on computer, enter cherries,
      enter cherries on computer, type computer with cherry, type computer with cherries]
    when: {at: Staff Room, not_done: solved computer}
    then:
      say: The screen clears, and the new timetable starts to print.
      set: solved computer
  - on: *type-cherry
    when: {at: Staff Room, done: solved computer}
    then: {say: You have seen to the computer already.}
  - on: [type banana, type banana on computer, type bananas, type bananas on computer,
      type plum, type plum on computer, type plums, type plums on computer]
    when: {at: Staff Room, not_done: solved computer}
    then: {say: 'A pause, and nothing. The computer expected something else.'}
  - on: examine computer
    when: {done: solved computer}
    then: {say: You have seen to the computer already.}

  - on: &write-snowman [write snowman, write snowman on blackboard, write snow man,
      write snow man on blackboard, chalk snowman, chalk snowman on blackboard,
      chalk snow man, chalk snow man on blackboard, answer snowman, answer snowman on blackboard,
      answer snow man, answer snow man on blackboard, write blackboard with snowman,
      write blackboard with snow man]
    when: {at: Art Room, not_done: solved blackboard}
    then: {say: 'A tick appears beside it, all by itself.', set: solved blackboard}
  - on: *write-snowman
    when: {at: Art Room, done: solved blackboard}
    then: {say: That business with the blackboard is settled.}
  - on: examine blackboard
    when: {done: solved blackboard}
    then: {say: That business with the blackboard is settled.}

  - on: [press round switch, push round switch, flip round switch, use round switch]
    when: {at: Corridor, not_done: [solved switches, spoilt switches]}
    then:
      say: One after another, the lights blink on down the corridor.
      set: solved switches
    else: You have had your one try at the switches.
  - on: [press triangular switch, push triangular switch, flip triangular switch,
      use triangular switch, press square switch, push square switch, flip square switch,
      use square switch]
    when: {at: Corridor, not_done: [solved switches, spoilt switches]}
    then:
      say: There is a pop and a smell of toast. So much for the fuse.
      set: spoilt switches
    else: You have had your one try at the switches.

  - on: [open rabbit hutch, unlock rabbit hutch, choose rabbit hutch]
    when: {at: Playground, not_done: [solved hutches, spoilt hutches]}
    then:
      say: The mascot lollops out and does a lap of honour.
      set: solved hutches
    else: You have had your one try at the hutches.
  - on: [open tortoise hutch, unlock tortoise hutch, choose tortoise hutch,
      open hamster hutch, unlock hamster hutch, choose hamster hutch]
    when: {at: Playground, not_done: [solved hutches, spoilt hutches]}
    then:
      say: The wrong animal looks out at you, and the other bolts drop.
      set: spoilt hutches
    else: You have had your one try at the hutches.

  - on: [give woolly gloves, use woolly gloves on gardener, show woolly gloves to gardener]
    when: {at: Garden, has: woolly gloves, not_done: solved gardener}
    then:
      say: She pulls them on, flexes her fingers, and falls upon the weeds.
      consume: woolly gloves
      set: solved gardener
  - on: examine gardener
    when: {at: Garden, done: solved gardener}
    then: {say: The gardener wants for nothing now.}

  - on: [ring pip bell, strike pip bell, pull pip bell, use pip bell]
    when: {at: Bell Loft, not_done: solved bells}
    then: {say: The note hangs in the air., set: bells one, clear: bells two}
  - on: [ring tree bell, strike tree bell, pull tree bell, use tree bell]
    when: {at: Bell Loft, done: bells one, not_done: [bells two, solved bells]}
    then: {say: The second note sits sweetly on the first., set: bells two}
  - on: [ring apple bell, strike apple bell, pull apple bell, use apple bell]
    when: {at: Bell Loft, done: bells two, not_done: solved bells}
    then:
      say: The chord is complete, and below you the clock starts to tick.
      set: solved bells
  - on: [ring tree bell, strike tree bell, pull tree bell, use tree bell,
      ring apple bell, strike apple bell, pull apple bell, use apple bell]
    when: {at: Bell Loft, not_done: solved bells}
    then:
      say: The notes clash and die. You will have to start over.
      clear: [bells one, bells two]
  - on: [ring pip bell, strike pip bell, pull pip bell, use pip bell, ring tree bell,
      strike tree bell, pull tree bell, use tree bell, ring apple bell, strike apple bell,
      pull apple bell, use apple bell]
    when: {done: solved bells}
    then: {say: You have seen to the bells already.}

  - on: [use bendy stick on length of string, combine bendy stick with length of string,
      combine length of string with bendy stick, join bendy stick to length of string,
      join length of string to bendy stick, tie bendy stick to length of string,
      tie length of string to bendy stick, attach bendy stick to length of string,
      attach length of string to bendy stick, fix bendy stick to length of string,
      fix length of string to bendy stick, put bendy stick on length of string,
      put length of string on bendy stick, combine bendy stick and length of string,
      combine length of string and bendy stick]
    when: {has: [bendy stick, length of string], not_done: solved prop table}
    then:
      say: You bend the one and knot the other. It twangs. Robin Hood is armed.
      consume: [bendy stick, length of string]
      set: solved prop table
  - on: [use bendy stick on prop table, use length of string on prop table]
    when: {done: solved prop table}
    then: {say: You have seen to the prop table already.}
    else: That is half of what you need. Put it together with the other half.
  - on: examine prop table
    when: {done: solved prop table}
    then: {say: You have seen to the prop table already.}

  - on: &enter-14 [enter 14, enter 14 on paint cupboard, type 14, type 14 on paint cupboard,
      dial 14, dial 14 on paint cupboard, enter paint cupboard with 14]
    when: {at: Art Room, not_done: solved paint cupboard}
    then:
      say: The padlock drops, and there is every colour you could want.
      set: solved paint cupboard
  - on: *enter-14
    when: {at: Art Room, done: solved paint cupboard}
    then: {say: You have finished with the paint cupboard.}
  - on: [enter 9, enter 9 on paint cupboard, enter 22, enter 22 on paint cupboard]
    when: {at: Art Room, not_done: solved paint cupboard}
    then: {say: That is not it. The paint cupboard stays as before.}
  - on: examine paint cupboard
    when: {done: solved paint cupboard}
    then: {say: You have finished with the paint cupboard.}

endings:
  won: The first bell rings on a school where everything works. It will not last.
