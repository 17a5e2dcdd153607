# Roger Firth's specimen game, which authors write first in any new system. The plot is his;
# the words are model-written.
format: 2
title: Cloak of Darkness
intro: >-
  November rain has chased you across the square and in at the doors of the Opera House. Someone
  promised to leave word for you here. Of the evening's audience there is no sign at all.
start: Foyer
goal: Find the message that was left for you, and read it
counters: {scuffs: 0}

rooms:
  Foyer:
    description: >-
      Chandeliers burn over an acre of red carpet. The street doors are north, an arch leads
      south to the bar, and a narrow door stands open to the west.
    passages: {south: Bar, west: Cloakroom}
    scenery:
      chandeliers: Four hundred candles, and each one leans away from your cloak.
  Cloakroom:
    description:
      - when: {in: {velvet cloak: brass hook}}
        text: One hook is left on these walls, and now it has something to do. The foyer is east.
      - Rows of screw holes show where the hooks used to be. One is left. The foyer is east.
    items: [brass hook]
  Bar:
    description: >-
      The stools are up on the counter and the taps are dry. Someone has written in the sawdust
      on the floor.
    dark: {has: velvet cloak}
    darkness: Something dry shifts under your shoes.
    items: [message]

items:
  velvet cloak:
    description: So black that the air around it looks tired. Light goes into it and stays there.
    worn: true
  brass hook:
    description: Small and bright and a little bent. You could hang the cloak on the hook.
    supporter: true
    aliases: [peg]
  message: {fixed: true, aliases: [sawdust, writing, floor]}

rules:
  - on: go north
    when: {at: Foyer}
    then: You have only just got out of that rain, and you haven't had your message.
  - on: drop cloak
    when: {at: Cloakroom}
    else: It is too good a cloak to leave lying about. There must be a place for such things.
  - after: hang cloak on hook
    once: true
    then: {say: The whole building seems to brighten., score: 1}
  - on: any
    except: [go north, look, inventory]
    when: {at: Bar, dark: true}
    then:
      say: You grope about, and your feet drag through whatever is on the floor.
      add: {scuffs: 1}
      stop: true
  - on: [read message, examine message]
    when: {at_most: {scuffs: 1}}
    then: {end: won}
  - on: [read message, examine message]
    then: {end: trampled}

endings:
  won: The letters are as crisp as when a finger drew them. They say YOU HAVE WON.
  trampled:
    text: Your own footprints run all through the letters. What is left of them says YOU HAVE LOST.
    win: false
