# Ten puzzles that are independent of each other, for one point each. Model-written.
format: 1
title: The Halt at Fenny Cross
intro: The stationmaster has gone to bed with a cold, and the evening train is due.
start: Forecourt
goal:
  text: Get the station ready for the evening train
  done: [solved snowdrift, solved bench, solved mail cage, solved speaking tube,
    solved stone lion, solved lanterns, solved porter, solved valves, solved bracket,
    solved left-luggage locker]

rooms:
  Forecourt:
    description: Cobbles, a horse trough, and a long view of flat fields.
    exits: {east: Booking Hall, south: Parcels Office}
    items: [stone lion, passenger list, bowler hat]
  Booking Hall:
    description: Your footsteps come back to you from the tiles.
    exits: {west: Forecourt, east: Waiting Room}
    items: [timetable, speaking tube, bar of soap]
  Waiting Room:
    description: Brown benches face a cold grate.
    exits: {west: Booking Hall, south: Tea Room}
    items: [bench, left-luggage locker, playing card, square of cloth]
  Tea Room:
    description: The chairs are still upside down on the tables.
    exits: {north: Waiting Room, south: Platform}
    items: [egg cup, postcard]
  Platform:
    description: The rails run off both ways, dead straight.
    exits: {north: Tea Room, west: Signal Box}
    items: [snowdrift, blue lantern, green lantern, red lantern, bamboo cane,
      mitten]
  Signal Box:
    description: 'Windows on all sides. Someone has painted on the beam: ON FOGGY DAYS SHOW
      THE LANTERN THAT IS THE COLOUR OF GRASS. Today is foggy.'
    exits: {east: Platform, west: Engine Shed}
    items: [bracket, spectacles]
  Engine Shed:
    description: It smells of soot and warm metal.
    exits: {east: Signal Box, north: Parcels Office}
    items: [noon valve, night valve, morning valve, seating plan, apple, shovel]
  Parcels Office:
    description: Shelves of things that nobody came back for.
    exits: {south: Engine Shed, north: Forecourt}
    items: [mail cage, driver's card, hammer]

items:
  stone lion:
    description: 'Words are cut under its paws: "I fall from clouds and am never hurt. I fill
      puddles and send you for your coat. Answer with my name."'
    fixed: true
  passenger list:
    description: Pinned up by the gate.
    text: 'Travelling tonight: Mr Oakes, baker. Mrs Finch, doctor. Miss Lyle, teacher.'
    fixed: true
  bowler hat:
    description: A size too small.
  timetable:
    description: A printed sheet behind glass.
    text: Train 23 for the mountains. Train 47 for the beach and the pier. Train 68 for the
      city and its museums.
    fixed: true
  speaking tube:
    description: 'A sleepy voice comes down it: "If you are really staff, whisper what my
      daughter is called."'
    fixed: true
  bar of soap:
    description: Worn thin.
  bench:
    description: "A nail stands half out of the seat, waiting for somebody's trousers."
    fixed: true
    aliases: [nail]
  left-luggage locker:
    description: "It has a dial of numbers. To release the doctor's bag, dial the number of\
      \ the doctor's seat."
    fixed: true
  playing card:
    description: The four of clubs.
  square of cloth:
    description: Bright, and hemmed all round.
  egg cup:
    description: Chipped.
  postcard:
    description: A view of a lake.
    text: Dear Stationmaster, your sister Edith is well, your boy Sam has lost a tooth, and
      your little girl Nora sends a kiss.
  snowdrift:
    description: It lies knee deep, just where the passengers will step down.
    fixed: true
    aliases: [snow, drift]
  blue lantern:
    description: There is wick enough to light one of the three, and no second go.
    fixed: true
  green lantern:
    description: There is wick enough to light one of the three, and no second go.
    fixed: true
  red lantern:
    description: There is wick enough to light one of the three, and no second go.
    fixed: true
  bamboo cane:
    description: Light, and as long as your arm.
    aliases: [stick]
  mitten:
    description: For a very small left hand.
  bracket:
    description: "The guard's flag should hang here, and it is lost. You could make another\
      \ to wave, by putting together two things that you can carry."
    fixed: true
  spectacles:
    description: Round, with wire rims.
    aliases: [glasses]
  noon valve:
    description: One of three that raise steam. Turn each of them once, in the proper order.
    fixed: true
  night valve:
    description: One of three that raise steam. Turn each of them once, in the proper order.
    fixed: true
  morning valve:
    description: One of three that raise steam. Turn each of them once, in the proper order.
    fixed: true
  seating plan:
    description: Chalked on the side of a carriage.
    text: Seat 12, Lyle. Seat 31, Finch. Seat 56, Oakes.
    fixed: true
  apple:
    description: Red on one side.
  shovel:
    description: Broad in the blade, with an ash handle.
  mail cage:
    description: Its lock has number keys. A tag asks you to type the number of the train
      that goes to the seaside.
    fixed: true
  driver's card:
    description: Thumbed black at the corners.
    text: 'Work the valves as you eat your meals: breakfast, then lunch, then supper.'
    fixed: true
  hammer:
    description: Heavy at one end.

characters:
  Porter:
    room: Tea Room
    description: He is hunched over a newspaper, and looks as if he has something to say.
    persona: You are the porter, and can think of only one thing. He is hunched over a newspaper,
      and looks as if he has something to say.
    lines: [The print is all a blur to me these days. I had a thing that sat on my nose and made it sharp.]

rules:
  - on: [use shovel on snowdrift, clear snowdrift with shovel, dig snowdrift with shovel,
      remove snowdrift with shovel, scoop snowdrift with shovel]
    when: {at: Platform, not_done: solved snowdrift}
    then:
      say: Twenty good heaves, and there is a path to the edge.
      set: solved snowdrift
    else: You have finished with the snowdrift.
  - on: [clear snowdrift, dig snowdrift, remove snowdrift, scoop snowdrift]
    when: {done: solved snowdrift}
    then: {say: You have finished with the snowdrift.}
    else: You would have to name something to do that with.
  - on: examine snowdrift
    when: {done: solved snowdrift}
    then: {say: You have finished with the snowdrift.}

  - on: [use hammer on bench, hit bench with hammer, fix bench with hammer,
      knock bench with hammer, repair bench with hammer]
    when: {at: Waiting Room, not_done: solved bench}
    then: {say: 'Three blows, and the seat is safe to sit on.', set: solved bench}
    else: You have finished with the bench.
  - on: [hit bench, fix bench, knock bench, repair bench]
    when: {done: solved bench}
    then: {say: You have finished with the bench.}
    else: Not with bare hands. Name what you would do it with.
  - on: examine bench
    when: {done: solved bench}
    then: {say: You have finished with the bench.}

  - on: &type-47 [type 47, type 47 on mail cage, enter 47, enter 47 on mail cage,
      type mail cage with 47]
    when: {at: Parcels Office, not_done: solved mail cage}
    then: {say: 'The cage rattles open, and the post can go.', set: solved mail cage}
  - on: *type-47
    when: {at: Parcels Office, done: solved mail cage}
    then: {say: Nothing about the mail cage needs you now.}
  - on: [type 23, type 23 on mail cage, type 68, type 68 on mail cage]
    when: {at: Parcels Office, not_done: solved mail cage}
    then: {say: 'A pause, and nothing. The mail cage expected something else.'}
  - on: examine mail cage
    when: {done: solved mail cage}
    then: {say: Nothing about the mail cage needs you now.}

  - on: &whisper-nora [whisper nora, whisper nora to speaking tube, answer nora,
      answer nora to speaking tube, whisper speaking tube with nora]
    when: {at: Booking Hall, not_done: solved speaking tube}
    then:
      say: '"Right you are," says the voice, and the ticket window rolls up.'
      set: solved speaking tube
  - on: *whisper-nora
    when: {at: Booking Hall, done: solved speaking tube}
    then: {say: Nothing about the speaking tube needs you now.}
  - on: [whisper edith, whisper edith to speaking tube, whisper sam, whisper sam to speaking tube]
    when: {at: Booking Hall, not_done: solved speaking tube}
    then: {say: That is not it. The speaking tube stays as before.}
  - on: examine speaking tube
    when: {done: solved speaking tube}
    then: {say: Nothing about the speaking tube needs you now.}

  - on: &answer-rain [answer rain, answer rain to stone lion, answer raindrop,
      answer raindrop to stone lion, answer raindrops, answer raindrops to stone lion,
      answer water, answer water to stone lion, reply rain, reply rain to stone lion,
      reply raindrop, reply raindrop to stone lion, reply raindrops, reply raindrops to stone lion,
      reply water, reply water to stone lion, answer stone lion with rain, answer stone lion with raindrop,
      answer stone lion with raindrops, answer stone lion with water]
    when: {at: Forecourt, not_done: solved stone lion}
    then:
      say: The lion yawns, and the station gates swing wide.
      set: solved stone lion
  - on: *answer-rain
    when: {at: Forecourt, done: solved stone lion}
    then: {say: That business with the stone lion is settled.}
  - on: examine stone lion
    when: {done: solved stone lion}
    then: {say: That business with the stone lion is settled.}

  - on: [light green lantern, use green lantern, choose green lantern]
    when: {at: Platform, not_done: [solved lanterns, spoilt lanterns]}
    then:
      say: It burns clear, and far down the line a whistle agrees.
      set: solved lanterns
    else: You have had your one try at the lanterns.
  - on: [light blue lantern, use blue lantern, choose blue lantern, light red lantern,
      use red lantern, choose red lantern]
    when: {at: Platform, not_done: [solved lanterns, spoilt lanterns]}
    then:
      say: It gutters. Far down the line, a driver shakes his head.
      set: spoilt lanterns
    else: You have had your one try at the lanterns.

  - on: [give spectacles, use spectacles on porter, show spectacles to porter]
    when: {at: Tea Room, has: spectacles, not_done: solved porter}
    then:
      say: He blinks, reads the whole front page, and goes to fetch his trolley.
      consume: spectacles
      set: solved porter
  - on: examine porter
    when: {at: Tea Room, done: solved porter}
    then: {say: The porter wants for nothing now.}

  - on: [turn morning valve, open morning valve, use morning valve]
    when: {at: Engine Shed, not_done: solved valves}
    then: {say: A pipe begins to tick., set: valves one, clear: valves two}
  - on: [turn noon valve, open noon valve, use noon valve]
    when: {at: Engine Shed, done: valves one, not_done: [valves two, solved valves]}
    then: {say: The needle lifts off its pin., set: valves two}
  - on: [turn night valve, open night valve, use night valve]
    when: {at: Engine Shed, done: valves two, not_done: solved valves}
    then: {say: The engine draws a long breath and is ready., set: solved valves}
  - on: [turn noon valve, open noon valve, use noon valve, turn night valve,
      open night valve, use night valve]
    when: {at: Engine Shed, not_done: solved valves}
    then:
      say: Steam sighs away, and all three spin back to where they began.
      clear: [valves one, valves two]
  - on: [turn morning valve, open morning valve, use morning valve, turn noon valve,
      open noon valve, use noon valve, turn night valve, open night valve, use night valve]
    when: {done: solved valves}
    then: {say: There is no more to do about the valves.}

  - on: [use square of cloth on bamboo cane, combine square of cloth with bamboo cane,
      combine bamboo cane with square of cloth, join square of cloth to bamboo cane,
      join bamboo cane to square of cloth, tie square of cloth to bamboo cane,
      tie bamboo cane to square of cloth, attach square of cloth to bamboo cane,
      attach bamboo cane to square of cloth, fix square of cloth to bamboo cane,
      fix bamboo cane to square of cloth, put square of cloth on bamboo cane,
      put bamboo cane on square of cloth, combine square of cloth and bamboo cane,
      combine bamboo cane and square of cloth]
    when: {has: [square of cloth, bamboo cane], not_done: solved bracket}
    then:
      say: Two knots, and it is as good a flag as any on the line.
      consume: [square of cloth, bamboo cane]
      set: solved bracket
  - on: [use square of cloth on bracket, use bamboo cane on bracket]
    when: {done: solved bracket}
    then: {say: There is no more to do about the bracket.}
    else: That is half of what you need. Put it together with the other half.
  - on: examine bracket
    when: {done: solved bracket}
    then: {say: You have finished with the bracket.}

  - on: &dial-31 [dial 31, dial 31 on left-luggage locker, enter 31, enter 31 on left-luggage locker,
      type 31, type 31 on left-luggage locker, dial left-luggage locker with 31]
    when: {at: Waiting Room, not_done: solved left-luggage locker}
    then:
      say: The door pops, and the bag can go to its owner.
      set: solved left-luggage locker
  - on: *dial-31
    when: {at: Waiting Room, done: solved left-luggage locker}
    then: {say: You have seen to the left-luggage locker already.}
  - on: [dial 12, dial 12 on left-luggage locker, dial 56, dial 56 on left-luggage locker]
    when: {at: Waiting Room, not_done: solved left-luggage locker}
    then: {say: 'A pause, and nothing. The left-luggage locker expected something else.'}
  - on: examine left-luggage locker
    when: {done: solved left-luggage locker}
    then: {say: You have seen to the left-luggage locker already.}

endings:
  won: The train slides in on time, and nobody aboard suspects a thing.
