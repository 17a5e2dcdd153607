# Five puzzles, each of which opens the way to the next. Model-written.
format: 1
title: The Night the Moon Overslept
intro: >-
  It is past nine and the moon has not come up. The tide is standing about, not knowing what
  to do. Somebody will have to go up to the old observatory and ring for her.
start: Hill Path
goal:
  text: Wake the moon
  done: [gate clear, door open, stairs free, dome open, moon awake]

rooms:
  Hill Path:
    description: The darkest night you ever saw. The observatory is north, a shape with no stars in it.
    exits: {north: Garden, west: Potting Shed}
    items: [ivy]
  Potting Shed:
    description: It smells of string and last summer.
    exits: {east: Hill Path}
    items: [shears, watering can, wool blanket, seed packet]
  Garden:
    description: All the white flowers are open, and facing the place where she ought to be.
    exits: {south: Hill Path, north: Library}
    items: [sundial, front door]
    locked: true
  Library:
    description: Star charts to the ceiling, and a spiral stair going up through them.
    exits: {south: Garden, up: Landing}
    items: [handbook, teaspoon]
    locked: true
  Landing:
    description: The wind hums in the rivets. There is one more ladder, and a hatch.
    exits: {down: Library, up: Dome}
    items: [clockwork owl]
    locked: true
  Dome:
    description: The roof stands open. Very far down behind the hills, something is snoring.
    exits: {down: Landing}
    items: [gold bell, silver bell, glass bell]
    locked: true

items:
  ivy:
    description: It has tied the gate shut, with stems too tough to break. They will have to be cut.
    aliases: [gate, stems]
    fixed: true
  shears: {description: "Two long blades, lately sharpened."}
  watering can: {description: A snail has taken the spout for the season.}
  wool blanket: {description: "Thick, tartan and only slightly earthy."}
  seed packet: {description: Something blue that likes full sun.}
  sundial:
    description: Off duty. There are words round the rim.
    text: This house was built in 1840, struck by lightning in 1866, and visited by a comet in 1882.
    fixed: true
  front door:
    description: It has a lock like a little typewriter. Type the year that the comet came.
    aliases: [lock]
    fixed: true
  handbook:
    description: The Care and Management of the Moon, second edition.
    text: Should she oversleep, ring the bell that you can see through. The others are lullabies.
    fixed: true
  teaspoon: {description: It has been used as a bookmark.}
  clockwork owl:
    description: >-
      It is perched on the bolt of the hatch. "I rise every morning," it ticks, "hot and
      yellow, and I light the whole day. Answer, and I shall move."
    aliases: [hatch]
    fixed: true
  gold bell: &bell
    description: You may ring one of the three, once. She never listens to a second.
    fixed: true
  silver bell: *bell
  glass bell: *bell

characters:
  Astronomer:
    room: Library
    description: >-
      He sits on the bottom stair in his nightshirt, shivering. "Too cold to budge," he says.
      "Have you anything warm to wrap round me?"
    persona: You are a very old, gentle astronomer who feels the cold. You speak briefly.
    lines: [Sixty years of draughts. All that I ever ask is something warm round my shoulders.]

rules:
  - on: [use shears on ivy, cut ivy with shears, trim ivy with shears, clip ivy with shears, cut ivy]
    when: {has: shears}
    then:
      say: The ivy lets go one finger at a time, and the gate creaks open to the north.
      consume: ivy
      unlock: Garden
      set: gate clear
    else: Not with empty hands.

  - on: [type 1882, type 1882 on door, enter 1882, enter 1882 on door]
    when: {at: Garden, not_done: door open}
    then: {say: "Ding, says the lock, and the door slides aside.", unlock: Library, set: door open}
  - on: [type 1840, type 1840 on door, type 1866, type 1866 on door]
    when: {at: Garden, not_done: door open}
    then: {say: The lock types a row of small crosses over it.}

  - on: [give blanket, use blanket on astronomer, put blanket on astronomer,
      wrap astronomer in blanket]
    when: {at: Library, has: wool blanket}
    then:
      say: He vanishes into it up to the eyebrows, and shuffles aside. The stair is free.
      consume: wool blanket
      unlock: Landing
      set: stairs free

  - on: [answer sun, answer sun to owl, reply sun, reply sun to owl]
    when: {at: Landing, not_done: dome open}
    then:
      say: '"Never met him," says the owl, and steps off the bolt. The way up is open.'
      unlock: Dome
      set: dome open

  - on: [ring glass bell, strike glass bell, use glass bell]
    then: {say: One thin clear note goes out over the hills. The snoring stops., set: moon awake}
  - on: [ring gold bell, strike gold bell, use gold bell,
      ring silver bell, strike silver bell, use silver bell]
    then:
      say: It is the sleepiest sound in the world. The moon turns over, and that is that till Thursday.
      lose: true

endings:
  won: >-
    She comes up in a hurry, enormous and rather pink. Down in the bay the tide remembers what
    it was doing.
