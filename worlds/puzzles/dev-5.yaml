# Ten puzzles that are independent of each other, for one point each. Model-written.
format: 1
title: Castle Dunmarrow
intro: The queen comes home tonight, after a year away, and the household has let things slide.
start: Drawbridge
goal:
  text: Set the castle to rights for the queen
  done: [solved hearth, solved treasure door, solved door knocker, solved owl,
    solved jugs, solved flags, solved scribe, solved statues, solved torn banner,
    solved spice chest]

rooms:
  Drawbridge:
    description: The moat is thick with lilies.
    exits: {north: Courtyard}
    items: [door knocker, jester's cap]
  Courtyard:
    description: Hens walk about as if they had inherited it.
    exits: {south: Drawbridge, west: Armoury, east: Buttery, north: Great Hall}
    items: [needle, old boot]
  Armoury:
    description: Racks of spears, all leaning the same way.
    exits: {east: Courtyard}
    items: [row of shields, torn banner, box of matches]
  Buttery:
    description: 'Cool shelves and a smell of cheese. A rhyme is burnt into the door: the
      queen drinks only what the cow gives.'
    exits: {west: Courtyard, down: Dungeon}
    items: [spice chest, sprig of lavender, wooden dice]
  Great Hall:
    description: The roof is lost in old smoke.
    exits: {south: Courtyard, west: Chapel, east: Library, up: Turret}
    items: [hearth, wine jug, milk jug, cider jug, reel of thread]
  Chapel:
    description: Coloured light lies on the floor.
    exits: {east: Great Hall}
    items: [child statue, grandmother statue, mother statue, herald's scroll]
  Library:
    description: The books are chained up like dogs.
    exits: {west: Great Hall}
    items: [owl, turnip]
  Turret:
    description: Wind, jackdaws, and three counties.
    exits: {down: Great Hall}
    items: [ship flag, moon flag, sun flag, steward's letter]
  Dungeon:
    description: Nobody has been kept here for years but mushrooms.
    exits: {up: Buttery}
    items: [treasure door, recipe book, quill pen]

items:
  door knocker:
    description: 'It speaks round the ring in its mouth: "I buzz from flower to flower, I
      make honey, and I sting. Answer, and I''ll raise the portcullis."'
    fixed: true
  jester's cap:
    description: One bell is missing.
  needle:
    description: Sharp, with an empty eye.
  old boot:
    description: It has seen campaigns.
  row of shields:
    description: The duke's has a bear on it and the prince's an eagle. The one marked Her
      Majesty has a unicorn.
    fixed: true
  torn banner:
    description: It needs sewing. The seamstress will do it, if you first put together the
      two things that she sews with.
    fixed: true
  box of matches:
    description: It rattles.
    aliases: [match]
  spice chest:
    description: It has a lock with figures on it. Enter the number of the page that has the
      queen's birthday dish.
    fixed: true
  sprig of lavender:
    description: Still sweet.
  wooden dice:
    description: A pair.
  hearth:
    description: Dry logs and kindling are laid ready, and the room is bitterly cold.
    fixed: true
    aliases: [logs, fire, fireplace]
  wine jug:
    description: The queen's cup can be filled once only. Pour whichever of the three you
      think best.
    fixed: true
  milk jug:
    description: The queen's cup can be filled once only. Pour whichever of the three you
      think best.
    fixed: true
  cider jug:
    description: The queen's cup can be filled once only. Pour whichever of the three you
      think best.
    fixed: true
  reel of thread:
    description: Scarlet.
  child statue:
    description: Its toe is worn bright. Touch all three in their order to wake the organ.
    fixed: true
  grandmother statue:
    description: Its toe is worn bright. Touch all three in their order to wake the organ.
    fixed: true
  mother statue:
    description: Its toe is worn bright. Touch all three in their order to wake the organ.
    fixed: true
  herald's scroll:
    description: Tied with green tape.
    text: When the queen returns, fly the flag with the thing that warms us and brings the
      day.
  owl:
    description: It is roosting on the queen's speech. "Look at me and you see yourself. I
      hang on the wall and am made of glass. Guess, and I'll move."
    fixed: true
  turnip:
    description: Large and calm.
  ship flag:
    description: Raise one to welcome the queen. The pulley is so worn that there will be
      no changing it.
    fixed: true
  moon flag:
    description: Raise one to welcome the queen. The pulley is so worn that there will be
      no changing it.
    fixed: true
  sun flag:
    description: Raise one to welcome the queen. The pulley is so worn that there will be
      no changing it.
    fixed: true
  steward's letter:
    description: Sealed with a thumb.
    text: Her Majesty has goose at midwinter, trout on Fridays, and pancakes on her birthday.
  treasure door:
    description: "An iron ear is set in it. Whisper the beast on the queen's shield, say the\
      \ letters round the rim."
    fixed: true
  recipe book:
    description: Only the contents page is left.
    text: Trout, page 18. Pancakes, page 52. Goose, page 77.
  quill pen:
    description: Goose, and freshly trimmed.

characters:
  Scribe:
    room: Courtyard
    description: He has paper, ink and a desperate look.
    persona: You are the scribe, and can think of only one thing. He has paper, ink and a
      desperate look.
    lines: ['I must write the welcome, and I have nothing to dip in the ink!']
  Chaplain:
    room: Library
    description: He looks up from his book, ready to be asked something.
    persona: You are the chaplain, and can think of only one thing. He looks up from his book,
      ready to be asked something.
    lines: ['The statues in my chapel? Start with the one who has lived the fewest years, and end with the one who has lived the most.']

rules:
  - on: [use box of matches on hearth, light hearth with box of matches, ignite hearth with box of matches,
      kindle hearth with box of matches, burn hearth with box of matches, strike box of matches on hearth]
    when: {at: Great Hall, not_done: solved hearth}
    then:
      say: A flame climbs through the twigs, and the hall begins to thaw.
      set: solved hearth
    else: You have seen to the hearth already.
  - on: [light hearth, ignite hearth, kindle hearth, burn hearth]
    when: {done: solved hearth}
    then: {say: You have seen to the hearth already.}
    else: Not with bare hands. Name what you would do it with.
  - on: examine hearth
    when: {done: solved hearth}
    then: {say: You have seen to the hearth already.}

  - on: &whisper-unicorn [whisper unicorn, whisper unicorn to treasure door,
      answer unicorn, answer unicorn to treasure door, whisper treasure door with unicorn]
    when: {at: Dungeon, not_done: solved treasure door}
    then:
      say: Seven bolts slide back, and there is the crown.
      set: solved treasure door
  - on: *whisper-unicorn
    when: {at: Dungeon, done: solved treasure door}
    then: {say: There is no more to do about the treasure door.}
  - on: [whisper bear, whisper bear to treasure door, whisper eagle, whisper eagle to treasure door]
    when: {at: Dungeon, not_done: solved treasure door}
    then: {say: No. The treasure door will not accept that.}
  - on: examine treasure door
    when: {done: solved treasure door}
    then: {say: There is no more to do about the treasure door.}

  - on: &answer-bee [answer bee, answer bee to door knocker, answer bees,
      answer bees to door knocker, answer honeybee, answer honeybee to door knocker,
      answer honey bee, answer honey bee to door knocker, reply bee, reply bee to door knocker,
      reply bees, reply bees to door knocker, reply honeybee, reply honeybee to door knocker,
      reply honey bee, reply honey bee to door knocker, answer door knocker with bee,
      answer door knocker with bees, answer door knocker with honeybee, answer door knocker with honey bee]
    when: {at: Drawbridge, not_done: solved door knocker}
    then: {say: 'Chains rumble, and the portcullis goes up.', set: solved door knocker}
  - on: *answer-bee
    when: {at: Drawbridge, done: solved door knocker}
    then: {say: There is no more to do about the door knocker.}
  - on: examine door knocker
    when: {done: solved door knocker}
    then: {say: There is no more to do about the door knocker.}

  - on: &guess-mirror [guess mirror, guess mirror to owl, guess looking glass,
      guess looking glass to owl, answer mirror, answer mirror to owl, answer looking glass,
      answer looking glass to owl, guess owl with mirror, guess owl with looking glass]
    when: {at: Library, not_done: solved owl}
    then: {say: 'The owl shuffles sideways, and the speech is saved.', set: solved owl}
  - on: *guess-mirror
    when: {at: Library, done: solved owl}
    then: {say: You have seen to the owl already.}
  - on: examine owl
    when: {done: solved owl}
    then: {say: You have seen to the owl already.}

  - on: [pour milk jug, use milk jug, choose milk jug, serve milk jug]
    when: {at: Great Hall, not_done: [solved jugs, spoilt jugs]}
    then: {say: The steward sniffs the cup and nods., set: solved jugs}
    else: You have had your one try at the jugs.
  - on: [pour wine jug, use wine jug, choose wine jug, serve wine jug, pour cider jug,
      use cider jug, choose cider jug, serve cider jug]
    when: {at: Great Hall, not_done: [solved jugs, spoilt jugs]}
    then:
      say: The steward sniffs the cup and closes his eyes. It is too late now.
      set: spoilt jugs
    else: You have had your one try at the jugs.

  - on: [raise sun flag, hoist sun flag, fly sun flag, use sun flag, choose sun flag]
    when: {at: Turret, not_done: [solved flags, spoilt flags]}
    then:
      say: It cracks open in the wind, and a cheer comes up from the road.
      set: solved flags
    else: You have had your one try at the flags.
  - on: [raise ship flag, hoist ship flag, fly ship flag, use ship flag, choose ship flag,
      raise moon flag, hoist moon flag, fly moon flag, use moon flag, choose moon flag]
    when: {at: Turret, not_done: [solved flags, spoilt flags]}
    then:
      say: It sticks at the top. From the road comes a puzzled silence.
      set: spoilt flags
    else: You have had your one try at the flags.

  - on: [give quill pen, use quill pen on scribe, show quill pen to scribe]
    when: {at: Courtyard, has: quill pen, not_done: solved scribe}
    then:
      say: He is scribbling before he has finished thanking you.
      consume: quill pen
      set: solved scribe
  - on: examine scribe
    when: {at: Courtyard, done: solved scribe}
    then: {say: The scribe wants for nothing now.}

  - on: [touch child statue, press child statue, push child statue, rub child statue]
    when: {at: Chapel, not_done: solved statues}
    then: {say: A low pipe starts to hum., set: statues one, clear: statues two}
  - on: [touch mother statue, press mother statue, push mother statue, rub mother statue]
    when: {at: Chapel, done: statues one, not_done: [statues two, solved statues]}
    then: {say: Another pipe joins it., set: statues two}
  - on: [touch grandmother statue, press grandmother statue, push grandmother statue,
      rub grandmother statue]
    when: {at: Chapel, done: statues two, not_done: solved statues}
    then: {say: The organ bursts into the royal march., set: solved statues}
  - on: [touch mother statue, press mother statue, push mother statue, rub mother statue,
      touch grandmother statue, press grandmother statue, push grandmother statue,
      rub grandmother statue]
    when: {at: Chapel, not_done: solved statues}
    then:
      say: The organ wheezes and falls silent. Begin again.
      clear: [statues one, statues two]
  - on: [touch child statue, press child statue, push child statue, rub child statue,
      touch mother statue, press mother statue, push mother statue, rub mother statue,
      touch grandmother statue, press grandmother statue, push grandmother statue,
      rub grandmother statue]
    when: {done: solved statues}
    then: {say: That business with the statues is settled.}

  - on: [use needle on reel of thread, combine needle with reel of thread,
      combine reel of thread with needle, join needle to reel of thread, join reel of thread to needle,
      thread needle with reel of thread, thread reel of thread with needle,
      put needle on reel of thread, put reel of thread on needle, attach needle to reel of thread,
      attach reel of thread to needle, tie needle to reel of thread, tie reel of thread to needle,
      combine needle and reel of thread, combine reel of thread and needle]
    when: {has: [needle, reel of thread], not_done: solved torn banner}
    then:
      say: It goes through the eye at the third attempt. The seamstress can do the rest.
      consume: [needle, reel of thread]
      set: solved torn banner
  - on: [use needle on torn banner, use reel of thread on torn banner]
    when: {done: solved torn banner}
    then: {say: You have finished with the torn banner.}
    else: That is half of what you need. Put it together with the other half.
  - on: examine torn banner
    when: {done: solved torn banner}
    then: {say: That business with the torn banner is settled.}

  - on: &enter-52 [enter 52, enter 52 on spice chest, type 52, type 52 on spice chest,
      dial 52, dial 52 on spice chest, enter spice chest with 52]
    when: {at: Buttery, not_done: solved spice chest}
    then: {say: The lid comes up in a gust of nutmeg., set: solved spice chest}
  - on: *enter-52
    when: {at: Buttery, done: solved spice chest}
    then: {say: Nothing about the spice chest needs you now.}
  - on: [enter 18, enter 18 on spice chest, enter 77, enter 77 on spice chest]
    when: {at: Buttery, not_done: solved spice chest}
    then: {say: No. The spice chest will not accept that.}
  - on: examine spice chest
    when: {done: solved spice chest}
    then: {say: Nothing about the spice chest needs you now.}

endings:
  won: Trumpets. The queen looks about her and says that nothing has changed at all.
