# Ten puzzles that are independent of each other, for one point each. Model-written.
format: 1
title: The Good Ship Persimmon
intro: The tide serves at dusk, and the captain wants to find nothing wrong.
start: Quay
goal:
  text: Make the ship ready to sail
  done: [solved far ship, solved sail, solved chart locker, solved talking skull,
    solved handles, solved ship's wheel, solved cook, solved harbour gate, solved cabin boy,
    solved skillet]

rooms:
  Quay:
    description: Gulls stand on every post.
    exits: {east: Main Deck}
    items: [sailing bill, harbour gate, cork]
  Main Deck:
    description: Scrubbed white, and tilting a little.
    exits: {west: Quay, north: Bow, south: Wheelhouse, up: Crow's Nest, down: Lower Deck}
    items: [sail, mate's order, concertina]
  Bow:
    description: 'The figurehead stares out to sea. Along the rail is carved: OUR ANCHOR RISES
      BY THE HANDLE OF THE METAL THAT CROWNS ARE MADE OF.'
    exits: {south: Main Deck}
    items: [lead handle, gold handle, copper handle, needle and thread]
  Wheelhouse:
    description: Brass everywhere, and all of it polished.
    exits: {north: Main Deck, south: Captain's Cabin}
    items: [ship's wheel, forecast, tin opener]
  Crow's Nest:
    description: The deck looks no bigger than a shoe.
    exits: {down: Main Deck}
    items: [far ship, ship's biscuit, earring]
  Lower Deck:
    description: Hammocks sway in the gloom.
    exits: {up: Main Deck, north: Galley, south: Sick Bay}
    items: [talking skull, cabin boy, watchword list, telescope]
  Galley:
    description: A stove, a chopping block, and pots on hooks.
    exits: {south: Lower Deck}
    items: [seashell]
  Sick Bay:
    description: One cot, and a shelf of medicines.
    exits: {north: Lower Deck}
    items: [skillet]
  Captain's Cabin:
    description: Slanting windows and a table bolted down.
    exits: {north: Wheelhouse}
    items: [chart locker, eye patch]

items:
  sailing bill:
    description: Pasted to a bollard.
    text: The Persimmon sails first to Skerry, then on to Tamsin, and ends her voyage at Valdora.
    fixed: true
  harbour gate:
    description: A brass trumpet is fixed beside it. Call the watchword for the weather that
      is coming tonight.
    fixed: true
  cork:
    description: From nothing in particular.
  sail:
    description: There is a rip in it as long as your arm, and the wind goes straight through.
    fixed: true
    aliases: [rip]
  mate's order:
    description: A few lines, written in a hurry.
    text: Something for frying in has been left lying about. Put it down where the meals are
      made.
    fixed: true
  concertina:
    description: Asthmatic.
  lead handle:
    description: The winch will bear one heave and no more, so pull only the one you are sure
      of.
    fixed: true
  gold handle:
    description: The winch will bear one heave and no more, so pull only the one you are sure
      of.
    fixed: true
  copper handle:
    description: The winch will bear one heave and no more, so pull only the one you are sure
      of.
    fixed: true
  needle and thread:
    description: Stout, and ready to use.
    aliases: [needle, thread]
  ship's wheel:
    description: "It is chained, and the lock has figures on it. Enter the captain's age today."
    fixed: true
  forecast:
    description: In pencil.
    text: Sunshine this morning, a gale this afternoon, and thick fog after dark.
  tin opener:
    description: It has a little cogwheel.
  far ship:
    description: It is only a speck on the horizon. You are to report its flag, and your eyes
      are not enough.
    fixed: true
  ship's biscuit:
    description: Like a tile.
  earring:
    description: A single hoop.
  talking skull:
    description: It won't let the crew sleep. "I'm made of wax, I wear a flame, and I grow
      shorter as I work. Whisper me, and I'll hush."
    fixed: true
  cabin boy:
    description: He should be on watch, and here he is snoring in a hammock. No tool is needed.
    fixed: true
  watchword list:
    description: Much folded.
    text: In sun, Mermaid. In fog, Pilchard. In a gale, Barnacle.
  telescope:
    description: Brass, in three sliding parts.
    aliases: [spyglass]
  seashell:
    description: It roars faintly.
  skillet:
    description: Black and heavy.
    aliases: [pan]
  chart locker:
    description: Its lock is a row of letters. Spell the port that the ship will call at last
      of all.
    fixed: true
  eye patch:
    description: For show.

characters:
  Surgeon:
    room: Sick Bay
    description: She is rolling bandages, and happy to be interrupted.
    persona: You are the surgeon, and can think of only one thing. She is rolling bandages,
      and happy to be interrupted.
    lines: [The captain went to sea at 14 and had his own ship at 33. This morning we put 60 candles on his cake.]
  Cook:
    room: Galley
    description: He stands over a sealed can of beef, muttering.
    persona: You are the cook, and can think of only one thing. He stands over a sealed can
      of beef, muttering.
    lines: ['Two hundred of these, and nothing to get the lids off with!']

rules:
  - on: [use telescope on far ship, examine far ship with telescope, watch far ship with telescope,
      view far ship with telescope, spot far ship with telescope, point telescope on far ship,
      aim telescope on far ship]
    when: {at: Crow's Nest, not_done: solved far ship}
    then:
      say: The speck leaps close. It is only the mail boat.
      set: solved far ship
    else: You have seen to the far ship already.
  - on: [watch far ship, view far ship, spot far ship]
    when: {done: solved far ship}
    then: {say: You have seen to the far ship already.}
    else: You would have to name something to do that with.
  - on: examine far ship
    when: {done: solved far ship}
    then: {say: You have seen to the far ship already.}

  - on: [use needle and thread on sail, sew sail with needle and thread, mend sail with needle and thread,
      stitch sail with needle and thread, repair sail with needle and thread,
      fix sail with needle and thread]
    when: {at: Main Deck, not_done: solved sail}
    then: {say: 'Forty stitches, and it would hold a gale.', set: solved sail}
    else: You have finished with the sail.
  - on: [sew sail, mend sail, stitch sail, repair sail, fix sail]
    when: {done: solved sail}
    then: {say: You have finished with the sail.}
    else: Not with bare hands. Name what you would do it with.
  - on: examine sail
    when: {done: solved sail}
    then: {say: You have finished with the sail.}

  - on: &spell-valdora [spell valdora, spell valdora on chart locker, enter valdora,
      enter valdora on chart locker, type valdora, type valdora on chart locker,
      spell chart locker with valdora]
    when: {at: Captain's Cabin, not_done: solved chart locker}
    then: {say: The locker opens on a roll of charts., set: solved chart locker}
  - on: *spell-valdora
    when: {at: Captain's Cabin, done: solved chart locker}
    then: {say: There is no more to do about the chart locker.}
  - on: [spell skerry, spell skerry on chart locker, spell tamsin, spell tamsin on chart locker]
    when: {at: Captain's Cabin, not_done: solved chart locker}
    then: {say: That is not it. The chart locker stays as before.}
  - on: examine chart locker
    when: {done: solved chart locker}
    then: {say: There is no more to do about the chart locker.}

  - on: &whisper-candle [whisper candle, whisper candle to talking skull,
      whisper candles, whisper candles to talking skull, answer candle, answer candle to talking skull,
      answer candles, answer candles to talking skull, whisper talking skull with candle,
      whisper talking skull with candles]
    when: {at: Lower Deck, not_done: solved talking skull}
    then:
      say: Its jaw shuts with a click, and there is peace.
      set: solved talking skull
  - on: *whisper-candle
    when: {at: Lower Deck, done: solved talking skull}
    then: {say: Nothing about the talking skull needs you now.}
  - on: examine talking skull
    when: {done: solved talking skull}
    then: {say: Nothing about the talking skull needs you now.}

  - on: [pull gold handle, turn gold handle, heave gold handle, use gold handle,
      choose gold handle]
    when: {at: Bow, not_done: [solved handles, spoilt handles]}
    then: {say: The anchor comes up streaming., set: solved handles}
    else: You have had your one try at the handles.
  - on: [pull lead handle, turn lead handle, heave lead handle, use lead handle,
      choose lead handle, pull copper handle, turn copper handle, heave copper handle,
      use copper handle, choose copper handle]
    when: {at: Bow, not_done: [solved handles, spoilt handles]}
    then: {say: 'A pin shears, and the winch is done for.', set: spoilt handles}
    else: You have had your one try at the handles.

  - on: &enter-60 [enter 60, enter 60 on ship's wheel, enter sixty, enter sixty on ship's wheel,
      type 60, type 60 on ship's wheel, type sixty, type sixty on ship's wheel,
      dial 60, dial 60 on ship's wheel, dial sixty, dial sixty on ship's wheel,
      enter ship's wheel with 60, enter ship's wheel with sixty]
    when: {at: Wheelhouse, not_done: solved ship's wheel}
    then: {say: 'The chain runs off, and the wheel is free.', set: solved ship's wheel}
  - on: *enter-60
    when: {at: Wheelhouse, done: solved ship's wheel}
    then: {say: You have seen to the ship's wheel already.}
  - on: [enter 14, enter 14 on ship's wheel, enter 33, enter 33 on ship's wheel]
    when: {at: Wheelhouse, not_done: solved ship's wheel}
    then: {say: "A pause, and nothing. The ship's wheel expected something else."}
  - on: examine ship's wheel
    when: {done: solved ship's wheel}
    then: {say: You have seen to the ship's wheel already.}

  - on: [give tin opener, use tin opener on cook, show tin opener to cook]
    when: {at: Galley, has: tin opener, not_done: solved cook}
    then:
      say: Lids fly. There will be dinner after all.
      consume: tin opener
      set: solved cook
  - on: examine cook
    when: {at: Galley, done: solved cook}
    then: {say: The cook wants for nothing now.}

  - on: &call-pilchard [call pilchard, call pilchard to harbour gate, shout pilchard,
      shout pilchard to harbour gate, answer pilchard, answer pilchard to harbour gate,
      speak pilchard, speak pilchard to harbour gate, call harbour gate with pilchard]
    when: {at: Quay, not_done: solved harbour gate}
    then: {say: The gate swings open on the sea., set: solved harbour gate}
  - on: *call-pilchard
    when: {at: Quay, done: solved harbour gate}
    then: {say: You have seen to the harbour gate already.}
  - on: [call barnacle, call barnacle to harbour gate, call mermaid, call mermaid to harbour gate]
    when: {at: Quay, not_done: solved harbour gate}
    then: {say: 'A pause, and nothing. The harbour gate expected something else.'}
  - on: examine harbour gate
    when: {done: solved harbour gate}
    then: {say: You have seen to the harbour gate already.}

  - on: [wake cabin boy, wake up cabin boy, shake cabin boy, rouse cabin boy,
      awaken cabin boy, nudge cabin boy, poke cabin boy]
    when: {at: Lower Deck, not_done: solved cabin boy}
    then:
      say: He tumbles out, salutes a post, and runs on deck.
      set: solved cabin boy
    else: You have seen to the cabin boy already.
  - on: examine cabin boy
    when: {done: solved cabin boy}
    then: {say: You have seen to the cabin boy already.}

  - on: [drop skillet, leave skillet, put skillet, place skillet, set skillet,
      return skillet]
    when: {at: Galley, has: skillet, not_done: solved skillet}
    then:
      say: There is one empty hook, and it fits.
      consume: skillet
      set: solved skillet
  - on: [leave skillet, put skillet, place skillet, set skillet, return skillet]
    when: {done: solved skillet}
    then: {say: There is no more to do about the skillet.}
    else: This is not where that belongs.

endings:
  won: The ropes come in, the sails fill, and the quay slides quietly backwards.
