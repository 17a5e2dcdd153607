title: The 2.17 to Vell
intro: >-
  Your last job for the Service, they said. Somewhere on this train is a courier with a list of
  names. Collect it and be in the guard's van before the frontier. Your instructions are in your
  compartment, in the usual place: under the mattress. Nobody has had a new idea since the war.
start: Compartment
goal: Collect the list from the courier and settle what becomes of it
rooms:
  Compartment:
    description: >-
      A berth with a thin mattress, a basin, a blue night-light. The window gives you back your own
      face with fir trees going through it. The corridor is east.
    scenery:
      mattress: One corner has been tucked in by someone who never worked for the railway.
      basin: The water shivers in it.
      window: Fifty-three, and you look it.
    passages: {east: Corridor}
  Corridor:
    description: >-
      Empty, swaying. Your compartment is west. The dining car is north; to the south is the
      baggage car, and beyond that the guard's van.
    scenery:
      blinds: All down. Everyone on this train is asleep or pretending.
    passages: {north: Dining Car, south: Baggage Car}
  Dining Car:
    description: >-
      The tables are laid for a breakfast in another country. On each is a vase, and in the nearest
      vase a white carnation. The observation car is north.
    items: [white carnation]
    scenery:
      tables: The cutlery ticks.
      vase: Railway plate, screwed down.
    passages: {north: Observation Car}
  Observation Car:
    description: Wicker chairs and a great deal of night. Only one chair is taken.
    scenery:
      chairs: They creak when the train does.
      night: A signal box, a lit kitchen, nothing, nothing.
  Baggage Car:
    description: >-
      Mailbags and skis. Behind them, by itself, is a cello case with a small brass lock. The
      guard's van is south.
    items: [cello case]
    scenery:
      mailbags: Other people's secrets, and better written.
      skis: Somebody is going on holiday. It seems extraordinary.
    passages:
      south: {to: Guard's Van, when: {has: list}, else: Major Orlik is waiting in there. There is no point in facing him without the list.}
  Guard's Van:
    description: >-
      A stove, burning well, and Major Orlik of your own side warming his gloves at it. The train
      has begun to slow. You can give the list to the Major, and have your pension. Or you can burn
      it.
    items: [Major Orlik, stove]
characters:
  Steward:
    room: Dining Car
    aliases: [waiter]
    description: He is polishing a glass that is already clean. He sees everyone who passes.
    persona: A tired, discreet dining-car steward who notices everything.
    topics:
      courier:
        words: [passenger, passengers, woman, lady, awake]
        lines: ['Only one passenger is up, sir. The lady with no cello, in the observation car.']
      carnation:
        words: [flower, vase]
        lines: ['Take it, sir. Gentlemen on this train often do.']
    lines: ['The kitchen is closed, sir. If it is company you want, there is a lady in the observation car.']
  Cellist:
    room: Observation Car
    aliases: [woman, lady, courier, her]
    description: A grey-haired woman with a musician's calluses. She glances at your buttonhole.
    persona: A courier, dry and very tired, who gives nothing away until she has seen the flower and heard the word.
    topics:
      list:
        words: [names, case, cello]
        lines:
          - {say: 'It is in my cello case, in the baggage car. Read it before you hand it on. Somebody should.', when: {done: contact}}
          - I don't know what you mean.
    lines:
      - {say: The baggage car. And do read it., when: {done: contact}}
      - {say: 'What do you miss most about the old country?', when: {wearing: white carnation}}
      - I don't talk to men with nothing in their buttonholes.
items:
  cigarette paper:
    aliases: [instructions, note]
    description: &p '"Wear a white carnation. She will ask what you miss most. Say PLUMS."'
    text: *p
  white carnation: {wearable: true, aliases: [flower], description: A day old. You could wear it.}
  small key: {description: Warm from her glove.}
  cello case: {needs: small key, contains: [list], description: Too light to have a cello in it.}
  list:
    aliases: [names]
    description: One sheet, folded small. You are not supposed to read it.
    text: >-
      Nineteen names. They are not agents. They are teachers, a printer, a priest; and the heading
      says that they are to be traded to the other side on Friday.
  Major Orlik: {scenery: true, description: He has never been seen to hurry or to doubt.}
  stove: {scenery: true, aliases: [fire], description: Its door is open. It would take about a second.}
rules:
  - on: [look under mattress, move mattress, look under berth]
    when: {not_done: briefed}
    then:
      say: 'A cigarette paper, typed. "Wear a white carnation. She will ask what you miss most. Say PLUMS."'
      give: cigarette paper
      set: briefed
      score: 1
    else: Springs.
  - after: wear white carnation
    once: true
    then: {say: You look like a man on his way to the wrong wedding., score: 1}
  - on: [say plums, say plum, tell Cellist about plums]
    when: {at: Observation Car, wearing: white carnation, not_done: contact}
    then:
      say: '"They were never that good," she says, and puts a small key in your hand. "My cello case. And read the thing. Somebody should."'
      give: small key
      set: contact
      score: 2
    else:
      - {when: {done: contact}, text: Once was the arrangement.}
      - {when: {at: Observation Car}, text: She looks at your empty buttonhole and then out of the window.}
      - This is not the place to say it.
  - after: take list
    once: true
    then: {say: It weighs nothing. They never do., score: 1}
  - after: read list
    once: true
    then: {set: knows, score: 1}
  - on: [talk to Major Orlik, ask Major Orlik about anything]
    then: '"The list, old man," he says. "Then we can all go home."'
  - on: [give list to Major Orlik, show list to Major Orlik]
    when: {has: list}
    then: {say: You hold it out., end: pension}
  - on: [burn list, put list in stove, throw list in stove, destroy list]
    when: {at: Guard's Van, has: list}
    then: {say: You open your hand., end: ashes}
    else: You gave up smoking and carry no matches. There is a stove in the guard's van.
endings:
  pension:
    win: true
    text:
      - when: {done: knows}
        text: He buttons it away. You get the cottage, and the pear tree. You are never again able to enjoy a Friday.
      - He buttons it away. You get the cottage, and the pear tree, and you sleep quite well. It is a gift, not being curious.
  ashes:
    win: true
    text: >-
      It takes about a second. Orlik looks at the stove for a long time. "She never made the train,"
      he says at last. "Pity." At Vell you get down without luggage. There is a woman on the
      platform with an empty cello case, and a stall just opening that sells plums.
