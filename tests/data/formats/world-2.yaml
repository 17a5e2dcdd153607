# Uses every key that format 2 added. Model-written.
format: 2
title: The Seed Vault
start: Porch
goal:
  text: Plant the last seed
  in: {seed: planter}
carrying: [satchel]
carry_limit: 3
turn_limit: 60
counters: {chill: 0}
rooms:
  Porch:
    description: Frost furs the step. A steel door stands to the north.
    passages:
      north: {to: Hall, door: steel door}
    items: [planter, mat, steel key]
    scenery: {frost: It grows as you watch.}
  Hall:
    description:
      - {when: {done: power}, text: The pipes tick as they warm. Stairs go down.}
      - The pipes are silent. Stairs go down.
    passages: {down: Cellar}
    exits:
      hatch: {to: Loft, back: down, when: {done: power}, hidden: true, say: The lift takes you up.}
    items: [peg, switch]
  Cellar:
    description: Racks of empty trays.
    dark: true
    darkness: Water drips.
    exits:
      east: {to: Vault, back: west, needs: pass, when: {wearing: coat}, else: Not without the coat.}
  Vault:
    description: Your breath hangs. The chill stands at {chill}.
    items: [tin]
  Loft: {items: [medal]}
items:
  satchel: {portable: true, open: true, contains: [torch]}
  gloves: {worn: true}
  torch: {lit: false}
  planter: {container: true, openable: false}
  mat: {scenery: true, description: One corner is lumpy.}
  steel key: {hidden: true}
  steel door: {needs: steel key}
  peg: {supporter: true, contains: [coat]}
  coat: {wearable: true}
  switch: {fixed: true}
  tin: {portable: true, contains: [seed]}
  medal: {light: true}
characters:
  Ada:
    room: Hall
    topics: {vault: {words: [pass]}}
    gives: {pass: {about: vault, say: Don't linger.}}
  Bo:
    room: Hall
    topics: {power: {lines: [The switch is stiff.]}}
  Fox: {room: Porch, hidden: true}
rules:
  - on: look under mat
    once: true
    then: {say: A key!, reveal: steel key}
  - on: turn on switch
    then: {say: Something hums., set: power, score: 2, move: {Bo: Loft}, reveal: Fox}
  - on: shout anything
    when: {not_at: Porch}
    then: {say: It echoes., hide: Fox}
  - after: take medal
    then: {say: It is warm., score: 3}
  - on: entering Vault
    then: {say: The cold bites., set_to: {chill: 1}, close: steel door}
  - on: each turn
    when: {at: Vault}
    then: {add: {chill: 1}}
  - on: any
    except: [go, take]
    when: {at: Vault, at_least: {chill: 4}}
    then: {say: Your fingers won't do it., stop: true}
  - on: eat seed
    then: {end: supper}
endings:
  won: By spring it is a hand high.
  supper: {text: It tastes of very little., win: false}
  frozen: {text: You sit down for a moment., win: false, when: {at_least: {chill: 8}}}
