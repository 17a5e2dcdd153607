# Fifteen rooms with a carry limit, a bag and a lamp that burns down. Model-written.
title: The Drowned Manor
start: Gate
goal: {text: Put the three jewels in the case and ring the bell, in: {ruby: case, pearl: case, opal: case}, done: rung}
carrying: [bag]
carry_limit: 4
counters: {fuel: 30, coins: 0, bites: 0}
rooms:
  Gate: {description: "Rusty bars, wet gravel.", passages: {north: Drive}, items: [stick, stone]}
  Drive: {passages: {north: {to: Hall, door: front door}, east: Garden}, items: [mat, brass key]}
  Garden: {passages: {east: Shed, north: Pond}, items: [dog, collar]}
  Shed: {items: [lamp, boots, spade, tin]}
  Pond: {passages: {down: {to: Grotto, when: {wearing: boots}, else: Too muddy for shoes.}}}
  Grotto: {dark: true, items: [clam]}
  Hall: {passages: {west: Kitchen, east: Library, up: Landing}, items: [case, umbrella]}
  Kitchen: {passages: {down: Cellar}, items: [larder, knife]}
  Cellar: {dark: true, passages: {north: Crypt}, items: [barrel, coin]}
  Crypt: {dark: true, items: [coffin]}
  Library: {items: [book, desk], exits: {north: {to: Study, back: south, when: {done: pulled}, hidden: true}}}
  Study: {items: [safe, note]}
  Landing: {passages: {east: Bedroom, up: {to: Belfry, door: hatch}}}
  Bedroom: {items: [bed, rope]}
  Belfry: {items: [bell]}
items:
  bag: {container: true, portable: true, open: true}
  mat: {scenery: true}
  brass key: {hidden: true}
  front door: {needs: brass key}
  dog: {fixed: true}
  collar: {hidden: true}
  lamp: {lit: false}
  boots: {wearable: true}
  tin: {contains: [bone], portable: true}
  clam: {contains: [pearl], locked: true}
  case: {container: true, open: true}
  larder: {contains: [bread, cheese]}
  barrel: {fixed: true}
  coffin: {contains: [ruby], needs: collar}
  desk: {supporter: true, contains: [pen, ink]}
  safe: {contains: [opal], locked: true}
  note: {text: 1871}
  bed: {supporter: true}
  hatch: {needs: iron key}
  bell: {fixed: true}
characters:
  Butler: {room: Hall, topics: {belfry: {words: [key, bell]}}, gives: {iron key: {about: belfry, when: {at_least: {coins: 1}}, refusal: A tip first.}}}
  Maid: {room: Hall, lines: [Mind the floor.]}
rules:
  - {on: look under mat, then: {reveal: brass key}}
  - {on: give bone to dog, then: {consume: bone, reveal: collar, score: 2}}
  - {on: pry clam with knife, then: {open: clam}}
  - {on: pull book, then: {set: pulled}}
  - {on: type 1871, when: {at: Study}, then: {open: safe}}
  - {on: give coin to butler, then: {consume: coin, add: {coins: 1}}}
  - {on: tie rope to bell, then: {consume: rope, set: roped}}
  - {on: ring bell, when: {done: roped}, then: {set: rung}, else: No rope.}
  - {on: each turn, when: {lit: lamp}, then: {add: {fuel: -1}}}
  - {on: each turn, when: {lit: lamp, at_most: {fuel: 0}}, then: {say: Out., extinguish: lamp}}
  - {on: light lamp, when: {at_least: {fuel: 1}}, else: No fuel.}
  - {on: entering Garden, when: {lacks: bone}, then: {say: Growl., add: {bites: 1}}}
endings:
  bitten: {win: false, when: {at_least: {bites: 5}}, text: Ouch.}
