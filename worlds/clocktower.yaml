format: 3
title: The Stopped Clock
intro: >-
  The town clock died at ten to midnight, and until it strikes, the old year will not leave.
  The horologist is in bed with a cold. You are her apprentice.
start: Market Square
goal:
  text: Mend the clock and make it strike
  done: [midnight struck]
carry_limit: 3
messages:
  locked: "{thing} {is|are} locked: you need {keys}."
rooms:
  Market Square:
    description: >-
      The whole town stands in the snow with its mugs half raised. The tower is north; the
      workshop's window glows to the east.
    exits: {north: Tower Foot, east: Workshop}
  Workshop:
    description: Forty small clocks tick on the walls, every one of them waiting for the big one.
    exits: {west: Market Square, up: Sickroom}
    items: [tool chest, pocket watch]
  Sickroom:
    description: >-
      The horologist snores under three quilts. Her coat has slid off the bedpost to the floor.
    exits: {down: Workshop}
    items: [coat, note]
  Tower Foot:
    description: Two ropes come down through the ceiling and go on through the floor.
    exits: {south: Market Square, up: Pendulum Loft, down: Weight Pit}
    items: [candle]
    needs: [tower key]
  Weight Pit:
    description: >-
      The great stone weights rest on the ground like tired dogs. Whatever falls from the works
      ends up down here.
    exits: {up: Tower Foot}
    items: [sand box]
    needs: [candle]
  Pendulum Loft:
    description: The pendulum hangs straight down, taller than you are. A pigeon sleeps on its bob.
    exits: {down: Tower Foot, up: Clock Room}
  Clock Room:
    description: Moonlight comes through the back of the dial and lies on a thicket of brass.
    exits: {down: Pendulum Loft, up: Belfry}
    items: [clockwork, barrel]
  Belfry:
    description: Snow blows through the louvres. Far below, all those faces are turned up to you.
    exits: {down: Clock Room}
    items: [lever]
    locked: true
items:
  tool chest:
    description: Oak, with her initials burnt into the lid.
    contains: [crank, grease pot]
    needs: [tiny key]
  coat:
    description: Its big pocket is buttoned over something hard.
    aliases: [pocket]
    contains: [tower key, tiny key]
  note:
    description: Pencil, in a feverish hand.
    text: It will have thrown a cog again. They always land in the sand. Do not wake me.
  pocket watch: {description: Ten to midnight. Naturally.}
  grease pot: {description: Goose grease. It smells of last winter.}
  sand box:
    description: A lidded box under a chute, built to catch what the clock spits out.
    contains: [cog]
  cog: {description: Thirty-six teeth and none of them bent., aliases: [gear, wheel]}
  crank: {description: An iron handle with a square socket., aliases: [handle]}
  clockwork:
    description: One axle stands bare. Someone must fit the cog to the clockwork.
    aliases: [works, axle]
    fixed: true
  barrel:
    description: The ropes are wound on it, or should be. Wind the barrel with the crank.
    fixed: true
  lever:
    description: It holds back the hammer. Pull the lever and the hour is free to strike.
    fixed: true
rules:
  - on: [fit cog to clockwork, use cog on clockwork, put cog on clockwork]
    when: {has: cog}
    then: {say: The cog slides home and finds its neighbours., consume: cog, set: cog fitted}
    else: You need the cog in your hand.
  - on: [wind barrel with crank, wind barrel, use crank on barrel]
    when: {has: crank, done: cog fitted}
    then:
      say: >-
        Two hundred turns. The weights rise, the pendulum shrugs off its pigeon, and overhead
        the works draw back the bolt of the trapdoor.
      unlock: Belfry
    else: The barrel takes a crank, and will only spin idly while a cog is missing.
  - on: [pull lever, use lever]
    then: {say: The hammer draws back., set: midnight struck}
endings:
  won: >-
    Twelve strokes go out over the roofs, and on the twelfth the square drinks. Across the way
    a window opens, and a hoarse voice says that you are ten minutes late.
