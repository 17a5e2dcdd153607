format: 3
title: The Lighthouse Keeper
intro: >-
  The light on Gannet Point has gone out. You saw it die from the cliff road, and you saw what
  it left in the dark: the mail packet, beating up the channel with a gale behind her.
start: Shore
goal:
  text: Relight the lamp before the ship runs aground
  done: [lamp lit]
carry_limit: 4
turn_limit: 40
rooms:
  Shore:
    description: >-
      Shingle roars down after each wave. North, under the black stump of the lighthouse tower,
      one window shows a fire. Footprints lead there from the tideline, in a hurry. Far out to sea
      is the ship.
    exits: {north: Keeper's Cottage}
    items: [lantern]
  Keeper's Cottage:
    description: >-
      A peat fire, wet wool, and a horseshoe over every door. A covered way leads east to the
      tower.
    exits: {south: Shore, east: Lighthouse Base}
    items: [matches]
    scenery:
      nail:
        - {when: {done: lantern brought}, text: The lantern hangs on it again.}
        - An iron nail by the door, and a lantern-shaped patch of clean wall.
  Lighthouse Base:
    description: >-
      The walls are six feet thick and still they hum. Iron stairs wind up. A cellar hatch with
      a brass lock leads down.
    exits: {west: Keeper's Cottage, up: Spiral Stairs, down: Cellar}
    items: [oil can]
  Spiral Stairs:
    description: >-
      Ninety-nine steps; the keeper had the hundredth taken out for luck. Through a slit you
      see a masthead light, rolling.
    exits: {down: Lighthouse Base, up: Lamp Room}
  Lamp Room:
    description: Rain bursts on the glass. The great lens stands cold, full of small dark rooms.
    exits: {down: Spiral Stairs}
    items: [lamp]
    scenery:
      sea:
        aliases: [ship, packet, mail packet, channel, rocks]
        description: Through the streaming glass you make out the ship, and white water ahead of her.
  Cellar:
    description:
      - when: {done: logbook read, in: {fuse: Cellar}}
        text: >-
          The sea knocks somewhere under the floor. A thousand identical bricks sweat salt. The
          thirteenth from the door is loose, and oilskin shows behind it.
      - >-
        The sea knocks somewhere under the floor. A thousand identical bricks sweat salt, and any
        of them could hide anything.
    scenery:
      bricks:
        aliases: [thirteenth brick, 13th brick, brick 13, loose brick, wall]
        description:
          - {when: {done: logbook read}, text: The thirteenth from the door has no mortar round it.}
          - One is very like another. The keeper would have written down the one that matters.
    exits: {up: Lighthouse Base}
    items: [fuse]
    needs: [brass key]
items:
  lantern:
    description: Dented, and still warm. A tag says to give the lantern to the keeper.
    aliases: [tag]
  matches: {description: Storm matches in a tin., aliases: [match, tin]}
  oil can: {description: Two gallons of colza oil., aliases: [oil, can]}
  brass key: {description: Worn smooth by a worried thumb., aliases: [key]}
  logbook:
    description: Thirty years of weather. It would pay to read the logbook.
    aliases: [log, book, last page, last entry]
  fuse: {hidden: true, description: A coil of waxed cord in oilskin., aliases: [wick, cord]}
  lamp:
    fixed: true
    aliases: [lens, burner, light]
    description:
      - {when: {done: [lamp filled, fuse fitted]}, text: It has oil and a new fuse. Use the matches on the lamp.}
      - when: {done: lamp filled}
        text: It has oil, but its fuse is burnt away. Use the fuse on the lamp. Then use the matches on the lamp.
      - when: {done: fuse fitted}
        text: It has a new fuse, but it is dry. Use the oil can on the lamp. Then use the matches on the lamp.
      - >-
        Dry, and its fuse is burnt away. Use the oil can on the lamp. Use the fuse on the lamp.
        Then use the matches on the lamp.
rules:
  - on: [give lantern, hang lantern on nail, hang up lantern]
    when: {at: Keeper's Cottage, has: lantern}
    then:
      consume: lantern
      set: lantern brought
      say: >-
        He takes it in both hands and hangs it on its nail. His shoulders come down an inch.
        He might talk about the logbook now.
    else: You would have to be holding the lantern, and standing before the keeper.
  - on: read logbook
    then:
      reveal: fuse
      set: logbook read
      say: >-
        The last entry: "Spare fuse is in the Cellar, behind the thirteenth brick from the
        door, where no ill luck would think to look." You will find it now.
  - on: [search bricks, look behind bricks, pull bricks, move bricks, count bricks, take bricks]
    when: {at: Cellar, done: logbook read, in: {fuse: Cellar}}
    then: Eleven, twelve, thirteen. The brick slides out, and there is the fuse, for the taking.
    else:
      - {when: {done: logbook read}, text: You have already had what they were hiding.}
      - Which of the thousand? The keeper would have written it down.
  - on: [use brass key, unlock cellar, unlock hatch, use brass key on cellar, use brass key on hatch, use brass key on door]
    when: {at: Lighthouse Base, has: brass key}
    then: {unlock: Cellar, say: The lock turns like butter. The way down is open.}
    else:
      - {when: {has: brass key}, text: The brass key belongs to the hatch in the Lighthouse Base.}
      - {when: {done: key given}, text: You would need the brass key in hand.}
      - The hatch is locked. The keeper will know about the cellar.
  - on: [use oil can on lamp, use oil can, fill lamp, pour oil can, pour oil can on lamp]
    when: {at: Lamp Room, has: oil can}
    then: {consume: oil can, set: lamp filled, say: The oil glugs into the well to the last drop.}
    else:
      - {when: {done: lamp filled}, text: The lamp is full already.}
      - You need the oil can in hand, up at the lamp.
  - on: [use fuse on lamp, use fuse, fit fuse, put fuse in lamp]
    when: {at: Lamp Room, has: fuse}
    then: {consume: fuse, set: fuse fitted, say: You thread the fuse through the burner and trim it.}
    else: You need the fuse in hand, up at the lamp.
  - on: [use matches on lamp, use matches, light lamp, light lamp with matches, use matches on fuse, strike matches, light matches, light fuse]
    when: {at: Lamp Room, has: matches, done: [lamp filled, fuse fitted]}
    then: {set: lamp lit, say: The first match dies. The second does not.}
    else:
      - {when: {not_at: Lamp Room}, text: Save the matches for the lamp at the top of the tower.}
      - {when: {done: [lamp filled, fuse fitted]}, text: The lamp is ready. You need the matches in hand.}
      - The lamp must have oil and a fuse in it before matches will do any good.
characters:
  Keeper:
    room: Keeper's Cottage
    aliases: [old man, man, him]
    description: >-
      The keeper sits with a bandaged foot on the fender, scowling. You could talk to him about
      the cellar, the logbook or the storm.
    persona: >-
      You are the old keeper of the lighthouse on Gannet Point: gruff, superstitious, and kind
      underneath. You have lived here alone for thirty years. You believe in ghosts and omens, and
      hang horseshoes for luck. You sprained your own ankle tonight, so you can't leave your chair
      by the fire, and you have no food or drink to offer. A gale is blowing, and your lamp ran dry
      and went out. The mail packet, with your sister's boy aboard, will hit the rocks within the
      hour. Only your visitor can save her, by climbing the tower with oil, a fuse and a match and
      lighting the lamp.
    topics:
      cellar:
        words: [basement, hatch, downstairs, trapdoor, trap door, underground, down there, below]
        lines:
          - The cellar's hatch is at the foot of the tower, east of here, and takes the brass key. There's nothing down there to fear.
          - It's all damp bricks down there, and light enough to see by.
          - say: It's the spare fuse you want. The logbook says where to look.
            when: {done: logbook given, not_done: fuse fitted, lacks: fuse}
      key:
        words: [unlock, lock, locked, brass]
        lines:
          - {say: I gave you the brass key. It opens the cellar., when: {done: key given}}
          - {say: I keep the brass key on me. It's for the cellar., when: {not_done: key given}}
      lantern:
        words: [nail, beach, shore, shingle]
        lines:
          - say: That's my lantern in your hand, and my father's before me. I dropped it on the shore. Give it here.
            when: {has: lantern}
          - say: I dropped my father's lantern on the shore, south of here, and its nail is empty yet. I want it back.
            when: {lacks: lantern, not_done: lantern brought}
          - say: My father's lantern is back on its nail, thanks to you.
            when: {done: lantern brought}
      footprints:
        words: [footprint, footstep, tracks]
        lines:
          - Those footprints are mine. I ran for the house, turned my ankle and dropped my lantern.
      logbook:
        words: [log, book, journal, diary, record, page, entry]
        lines:
          - say: I gave you the logbook, and it's yours to keep or put down. The last page is the one to read.
            when: {done: logbook given}
          - say: My logbook has thirty years of weather in it, and where I hid the spare fuse.
            when: {done: lantern brought, not_done: logbook given}
          - say: My logbook has thirty years of weather in it. It stays with me until my lantern's home.
            when: {not_done: lantern brought}
      fuse:
        words: [wick, spare, cord, string, brick]
        lines:
          - {say: You've fitted the fuse. That's the worst of it done., when: {done: fuse fitted}}
          - say: That's the spare fuse you have, and it's not fitted yet. Put it in the lamp before you strike a match.
            when: {has: fuse}
          - say: There's no fuse in the lamp, nor in your hand. The logbook says where I hid the spare.
            when: {done: lantern brought, not_done: fuse fitted, lacks: fuse}
          - say: There's no fuse in the lamp, nor in your hand. I hid the spare, and I'll say no more till you bring me the lantern.
            when: {not_done: [lantern brought, fuse fitted], lacks: fuse}
      oil:
        words: [fuel, paraffin, kerosene, petrol, colza]
        lines:
          - say: The oil's in the lamp now, and one can is plenty. Fit a new fuse, and then light it.
            when: {done: lamp filled, not_done: fuse fitted}
          - say: The oil's in the lamp now, and one can is plenty. Go and light it.
            when: {done: [lamp filled, fuse fitted]}
          - say: You have the oil can, and the lamp's dry yet. Pour it in. One can is plenty.
            when: {has: oil can}
          - say: The lamp burns oil, and it's dry yet. I left the oil can at the foot of the tower, east of here.
            when: {lacks: oil can, not_done: lamp filled}
      matches:
        words: [match, tinder, flint, flame, lighter]
        lines:
          - say: You have my matches. Strike one when the oil and the fuse are in.
            when: {has: matches}
          - {say: I left a tin of matches in this room. Help yourself., when: {lacks: matches}}
      lamp:
        words: [light, lit, relit, relight, lighting, lens, burner, beacon, beam, electric, generator, bulb]
        lines:
          - say: The lamp's dark yet. It wants oil, a new fuse, and then a match.
            when: {not_done: [lamp filled, fuse fitted]}
          - say: The lamp has its oil, but it's dark yet. It wants a new fuse, and then a match.
            when: {done: lamp filled, not_done: fuse fitted}
          - say: The lamp has its fuse, but it's dark yet. It wants oil, and then a match.
            when: {done: fuse fitted, not_done: lamp filled}
          - say: The lamp has its oil and its fuse, but it's dark yet. It wants only a match.
            when: {done: [lamp filled, fuse fitted]}
          - The lamp ran dry tonight and went out, and its fuse burnt away.
      task:
        words:
          [next, what now, now what, supposed to do, left to do, me to do, should i do, do i do, do i need, i still need, everything,
           anything else, missing, all set, ready, what order, hint, stuck, can i help, last step]
        lines:
          - say: The lamp wants oil, a new fuse, and then a match. But first fetch my lantern from the shore.
            when: {lacks: lantern, not_done: [lantern brought, lamp filled]}
          - say: The lamp has its oil, and wants a new fuse and a match. But first fetch my lantern from the shore.
            when: {lacks: lantern, done: lamp filled, not_done: lantern brought}
          - say: Give me that lantern first. Then there's a spare fuse to find, and the lamp to light.
            when: {has: lantern}
          - say: Next you need the spare fuse. Ask me for the logbook, which says where it's hid.
            when: {done: lantern brought, not_done: logbook given}
          - say: Next you need the spare fuse. The logbook's last page says where it's hid.
            when: {done: logbook given, not_done: fuse fitted, lacks: fuse}
          - say: Take that fuse up the tower, with the oil can and the matches. Oil and fuse in either order, and the match last.
            when: {has: fuse, not_done: lamp filled}
          - say: The oil's in the lamp. Take that fuse up and fit it, and then strike a match.
            when: {has: fuse, done: lamp filled}
          - say: The lamp has its fuse. It wants oil, and then a match.
            when: {done: fuse fitted, not_done: lamp filled}
          - say: You have all you need. Go up and put a match to the lamp.
            when: {done: [lamp filled, fuse fitted], has: matches}
          - say: The lamp has its oil and its fuse. Take the matches up, and light it.
            when: {done: [lamp filled, fuse fitted], lacks: matches}
      tower:
        words: [east, stair, staircase, steps, lamp room, the top, climb]
        lines:
          - The tower's east of here, and then up. Ninety-nine steps to the lamp, and the cellar under it all.
          - I had the hundredth step taken out, for luck.
      ankle:
        words: [foot, leg, bandage, sprain, sprained, doctor, hurt, pain, painful, injured, injury]
        lines:
          - I turned my ankle on the shingle tonight, that's all. It will mend, but it won't take me up the stairs.
      food:
        words: [tea, coffee, drink, whisky, rum, eat, hungry, thirsty, supper]
        lines:
          - I live on herring and black tea, and there's not a bite or a drop in the house tonight.
      family:
        words: [father, dad, wife, married, son, nephew, assistant]
        lines:
          - I live alone, and never married. All my kin is a sister inland, and her boy on the mail packet.
          - My father kept this light before me. A silent man. He left me his lantern.
      storm:
        words: [weather, wind, gale, rain, thunder]
        lines:
          - It's as foul a night as I've known. It'll be worse before it's better, and it may not be better.
      ship:
        words: [boat, packet, crew, sailor, aboard, captain, sink, sunk, rocks]
        lines:
          - The mail packet's afloat yet, with eleven aboard, and my sister's boy is a deckhand. She has an hour at most.
          - She'll be on the Teeth within the hour if she gets no light.
    gives:
      logbook:
        about: [logbook]
        when: {done: lantern brought}
        set: logbook given
        say: You brought my lantern home, so the logbook's yours. Mind the spine.
        refusal: Nobody touches my log while that nail's empty. Bring me the lantern first.
      brass key:
        about: [cellar, key]
        when: {asked: cellar}
        set: key given
        say: The cellar, is it? Take the brass key, then, and watch the third step.
        refusal: Say where you mean to go with it, and I'll think on it.
    unlocks:
      Cellar:
        about: [cellar]
        when: {asked: cellar}
        say: I'll hobble through and turn the lock myself.
    clues:
      fuse_location:
        about: [fuse]
        when: {done: lantern brought, not_done: fuse fitted, lacks: fuse}
        say: I wrote down where I hid the spare fuse. It's on the last page of the logbook.
      cellar_key:
        about: [key]
        when: {not_done: key given}
        say: I have the brass key on me. It opens the cellar under the tower, and nothing else.
      storm_lore:
        about: [storm]
        say: >-
          Three gulls sat on the weathervane this morning, all facing inland. Last time I saw
          that, we lost the pier.
    lines:
      - Eh? Speak up. Is it the cellar you want, or the logbook, or just my fire?
      - say: Talk won't light a lamp. Ask about the fuse, if you want to be useful.
        when: {not_done: fuse fitted, lacks: fuse}
      - There's a ship out there, and you stand dripping on my mat.
    unsure: I don't deal in guesses or tall tales, only in what I know.
clock:
  6: The wind goes up a note. Slates begin to leave the roof.
  13: Lightning shows you the ship, very small, with too much sail on her.
  20: Thunder, directly overhead. The whole point trembles with each sea.
  27: A rocket climbs from the channel and bursts green. They are asking where the land is.
  33: Between gusts you can hear her bell, and beyond it the breakers on the Teeth.
  38: You can hear voices on the water now.
endings:
  won: >-
    The flame stands up, the lens takes it, and a long white arm goes out across the sea. It
    finds the packet a cable from the rocks. Slowly, slowly, she comes about. From far below
    comes a noise like a gate in the wind: the keeper is singing.
  lost: >-
    The sound is lower than you expected, and it goes on for a long time. In the morning the
    shore is white with letters, and the keeper walks among them, picking up every one.
