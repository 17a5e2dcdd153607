format: 1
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
      Shingle roars down after each wave. North, under the black stump of the tower, one
      window shows a fire. Footprints lead there from the tideline, in a hurry.
    exits: {north: Keeper's Cottage}
    items: [lantern]
  Keeper's Cottage:
    description: >-
      Peat smoke, wet wool, and a horseshoe over every door. A covered way leads east to the
      tower.
    exits: {south: Shore, east: Lighthouse Base}
    items: [matches]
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
  Cellar:
    description: >-
      The sea knocks somewhere under the floor. A thousand identical bricks sweat salt, and any
      of them could hide anything.
    exits: {up: Lighthouse Base}
    items: [fuse]
    needs: [brass key]
items:
  lantern:
    description: Dented, and still warm. A tag says to give the lantern to the keeper.
  matches: {description: Storm matches in a tin., aliases: [match]}
  oil can: {description: Two gallons of colza oil., aliases: [oil, can]}
  brass key: {description: Worn smooth by a worried thumb., aliases: [key]}
  logbook:
    description: Thirty years of weather. It would pay to read the logbook.
    aliases: [log, book]
  fuse: {hidden: true, description: A coil of waxed cord in oilskin., aliases: [wick]}
  lamp:
    fixed: true
    aliases: [lens, burner, light]
    description: >-
      Dry, and its fuse is burnt away. Use the oil can on the lamp. Use the fuse on the lamp.
      Then use the matches on the lamp.
rules:
  - on: give lantern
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
      say: >-
        The last entry: "Spare fuse is in the Cellar, behind the thirteenth brick from the
        door, where no ill luck would think to look." You will find it now.
  - on: [use brass key, unlock cellar, unlock hatch, use brass key on cellar, use brass key on hatch, use brass key on door]
    when: {at: Lighthouse Base, has: brass key}
    then: {unlock: Cellar, say: The lock turns like butter. The way down is open.}
    else: The brass key belongs to the hatch in the Lighthouse Base.
  - on: [use oil can on lamp, use oil can, fill lamp, pour oil can, pour oil can on lamp]
    when: {at: Lamp Room, has: oil can}
    then: {consume: oil can, set: lamp filled, say: The oil glugs into the well to the last drop.}
    else: You need the oil can in hand, up at the lamp.
  - on: [use fuse on lamp, use fuse, fit fuse, put fuse in lamp]
    when: {at: Lamp Room, has: fuse}
    then: {consume: fuse, set: fuse fitted, say: You thread the fuse through the burner and trim it.}
    else: You need the fuse in hand, up at the lamp.
  - on: [use matches on lamp, use matches, light lamp, light lamp with matches, use matches on fuse]
    when: {at: Lamp Room, has: matches, done: [lamp filled, fuse fitted]}
    then: {set: lamp lit, say: The first match dies. The second does not.}
    else: The lamp must have oil and a fuse in it before matches will do any good.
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
        words: [basement, hatch, downstairs, trapdoor]
        lines:
          - The cellar's all damp bricks. Its hatch is at the foot of the tower, east of here.
          - Damp as a drowned man's pocket, that cellar. Go down left foot first.
          - It's not too dark to see in the cellar. You'll need no light there, and it's safe enough.
      key:
        words: [unlock, lock]
        lines:
          - {say: The brass key's yours. It opens the cellar., when: {done: key given}}
          - {say: I keep the brass key on me. It's for the cellar., when: {not_done: key given}}
          - Never lay a key on a table. It's asking for a quarrel.
      lantern:
        words: [nail]
        lines:
          - say: That's my lantern in your hand, and my father's before me. Give it here.
            when: {has: lantern}
          - say: I dropped my father's lantern on the shore, south of here. I want it back.
            when: {lacks: lantern, not_done: lantern brought}
          - say: No good comes to this house while that lantern's off its nail.
            when: {not_done: lantern brought}
          - say: My father's lantern is back on its nail, thanks to you.
            when: {done: lantern brought}
      logbook:
        words: [log, book, journal, diary]
        lines:
          - say: The logbook's yours to read. Start at the last page, and don't drip on it.
            when: {done: logbook given}
          - Thirty years of weather are in that book, which is why my head's so restful.
      fuse:
        words: [wick, spare]
        lines:
          - {say: You've fitted the fuse. That's the worst of it done., when: {done: fuse fitted}}
          - say: That's the spare fuse you have. Fit it in the lamp.
            when: {has: fuse}
          - say: I forget where I hid the spare fuse. It's written in the logbook.
            when: {done: lantern brought, not_done: fuse fitted, lacks: fuse}
          - The old fuse burnt away, and no lamp lights without one.
      oil:
        words: [fuel, paraffin, kerosene]
        lines:
          - say: The oil's in the lamp now. Fit a new fuse, and then light it.
            when: {done: lamp filled, not_done: fuse fitted}
          - {say: The oil's in the lamp now. Go and light it., when: {done: [lamp filled, fuse fitted]}}
          - {say: You have the oil can. Pour it into the lamp., when: {has: oil can}}
          - say: I left the oil can at the foot of the tower, east of here.
            when: {lacks: oil can, not_done: lamp filled}
      matches:
        words: [match, tinder, flint]
        lines:
          - say: You have my matches. Strike one when the oil and the fuse are in.
            when: {has: matches}
          - {say: I left a tin of matches in this room. Help yourself., when: {lacks: matches}}
      lamp:
        words: [light, relight, lens, burner, beacon]
        lines:
          - say: The lamp wants oil, a new fuse, and then a match.
            when: {not_done: [lamp filled, fuse fitted]}
          - say: The lamp has its oil. It wants a new fuse, and then a match.
            when: {done: lamp filled, not_done: fuse fitted}
          - say: The lamp has its fuse. It wants oil, and then a match.
            when: {done: fuse fitted, not_done: lamp filled}
          - say: The lamp has its oil and its fuse. It wants only a match.
            when: {done: [lamp filled, fuse fitted]}
          - The lamp ran dry tonight and went out, and it's dark still.
      tower:
        words: [stair, step, staircase]
        lines:
          - The tower's east of here. Ninety-nine steps up to the lamp.
          - I had the hundredth step taken out, for luck.
      ankle:
        words: [foot, leg, bandage, sprain, sprained]
        lines:
          - I turned my ankle on the shingle tonight. It won't take me up the stairs.
      storm:
        words: [weather, wind, gale, rain]
        lines:
          - It'll be worse before it's better, and it may not be better.
      ship:
        words: [boat, packet, crew, sailor, aboard]
        lines:
          - The mail packet has eleven aboard, and my sister's boy is one. She has an hour at most.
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
        when: {done: lantern brought}
        say: I wrote down where I hid the spare fuse. It's on the last page of the logbook.
        refusal: I tell no secrets under an empty nail. Bring me the lantern first.
      cellar_key:
        about: [key]
        say: The brass key opens the cellar under the tower, and nothing else.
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
    unsure: I couldn't swear to that, and I don't deal in guesses or tall tales.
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
