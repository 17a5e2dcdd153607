# Ten puzzles that are independent of each other, for one point each. Model-written.
format: 1
title: The Museum After Hours
intro: The new gallery opens in the morning, and the night is yours.
start: Foyer
goal:
  text: Have the museum ready by morning
  done: [solved vase, solved tiny label, solved alarm panel, solved sphinx,
    solved portraits, solved stamps, solved shop assistant, solved sliders,
    solved revolving globe, solved fossil tooth]

rooms:
  Foyer:
    description: A whale's skeleton swims overhead.
    exits: {east: Egyptian Room, south: Curator's Office}
    items: [alarm panel, revolving globe, badge, handkerchief]
  Egyptian Room:
    description: Painted eyes look sideways at you.
    exits: {west: Foyer, east: Dinosaur Hall}
    items: [vase, sphinx, magnifying glass]
  Dinosaur Hall:
    description: Ribs go up into the dark like rafters.
    exits: {west: Egyptian Room, south: Picture Gallery}
    items: [paper cup, lost scarf]
  Picture Gallery:
    description: Gold frames from end to end.
    exits: {north: Dinosaur Hall, south: Insect Room}
    items: [farmer portrait, soldier portrait, baker portrait, sailor portrait,
      toffee, hair slide]
  Insect Room:
    description: Drawer upon shallow drawer.
    exits: {north: Picture Gallery, west: Space Room}
    items: [tiny label, council letter, tube of glue]
  Space Room:
    description: Planets hang on wires. A mural shows one whole day, and is titled BEGIN WITH
      THE SUN COMING UP, END WITH THE STARS.
    exits: {east: Insect Room, west: Gift Shop}
    items: [midnight slider, noon slider, dawn slider, yo-yo]
  Gift Shop:
    description: Everything has a little price on it.
    exits: {east: Space Room, north: Curator's Office}
    items: [tea towel, fossil tooth]
  Curator's Office:
    description: Paper has settled on all the furniture.
    exits: {south: Gift Shop, north: Foyer}
    items: [star stamp, leaf stamp, heart stamp, curator's memo, souvenir pencil]

items:
  alarm panel:
    description: It blinks, and wants you to enter the year in which the museum first let
      the public in.
    fixed: true
  revolving globe:
    description: It is meant to be whirling round to greet the visitors, and has stopped.
      One hand would do it.
    fixed: true
  badge:
    description: It says I SAW THE WHALE.
  handkerchief:
    description: Clean and folded.
    aliases: [hanky]
  vase:
    description: Its handle has broken clean off and lies beside it. The two would fit together,
      if only they would stay.
    fixed: true
    aliases: [handle]
  sphinx:
    description: 'It lies across the aisle and murmurs: "I have a long trunk and great flapping
      ears, and none on land is bigger. Reply with my name."'
    fixed: true
  magnifying glass:
    description: Round, with a black handle.
    aliases: [lens]
  paper cup:
    description: Empty.
  lost scarf:
    description: Striped.
  farmer portrait:
    description: The light switch is behind one of the four. Lift any other and the shutters
      come down until morning.
    fixed: true
  soldier portrait:
    description: The light switch is behind one of the four. Lift any other and the shutters
      come down until morning.
    fixed: true
  baker portrait:
    description: The light switch is behind one of the four. Lift any other and the shutters
      come down until morning.
    fixed: true
  sailor portrait:
    description: The light switch is behind one of the four. Lift any other and the shutters
      come down until morning.
    fixed: true
  toffee:
    description: Still wrapped.
  hair slide:
    description: Plastic.
  tiny label:
    description: You must check its spelling, but the print is far too small for the naked
      eye.
    fixed: true
  council letter:
    description: On very thick paper.
    text: A permit is good only if marked with the shape of what falls from trees in autumn.
  tube of glue:
    description: Half used.
  midnight slider:
    description: The sky show starts when all three are pushed in the right order.
    fixed: true
  noon slider:
    description: The sky show starts when all three are pushed in the right order.
    fixed: true
  dawn slider:
    description: The sky show starts when all three are pushed in the right order.
    fixed: true
  yo-yo:
    description: It lights up.
  tea towel:
    description: Printed with a short history.
    text: First stone laid 1921. Doors opened to visitors 1926. Whale hung 1958.
    fixed: true
  fossil tooth:
    description: As long as a banana.
  star stamp:
    description: There is one permit, so you can press only one of these on it.
    fixed: true
  leaf stamp:
    description: There is one permit, so you can press only one of these on it.
    fixed: true
  heart stamp:
    description: There is one permit, so you can press only one of these on it.
    fixed: true
  curator's memo:
    description: A few lines, written in a hurry.
    text: A stray exhibit is lying about somewhere. Set it down among the giant reptiles that
      it came from.
    fixed: true
  souvenir pencil:
    description: Unsharpened.

characters:
  Night Guard:
    room: Dinosaur Hall
    description: He has a flask, a stool, and all night to chat.
    persona: You are the night guard, and can think of only one thing. He has a flask, a stool,
      and all night to chat.
    lines: ['The gallery switch? Behind the fellow who spent his life on ships.']
  Shop Assistant:
    room: Gift Shop
    description: She is sneezing, and trying to ask for something in between.
    persona: You are the shop assistant, and can think of only one thing. She is sneezing,
      and trying to ask for something in between.
    lines: ["My nose is running like a tap, and I won't use my sleeve."]

rules:
  - on: [use tube of glue on vase, glue vase with tube of glue, mend vase with tube of glue,
      fix vase with tube of glue, repair vase with tube of glue, stick vase with tube of glue,
      put tube of glue on vase]
    when: {at: Egyptian Room, not_done: solved vase}
    then:
      say: You hold it for a count of sixty, and the crack hardly shows.
      set: solved vase
    else: You have finished with the vase.
  - on: [glue vase, mend vase, fix vase, repair vase, stick vase]
    when: {done: solved vase}
    then: {say: You have finished with the vase.}
    else: With what?
  - on: examine vase
    when: {done: solved vase}
    then: {say: You have finished with the vase.}

  - on: [use magnifying glass on tiny label, read tiny label with magnifying glass,
      examine tiny label with magnifying glass, magnify tiny label with magnifying glass]
    when: {at: Insect Room, not_done: solved tiny label}
    then:
      say: The letters swim up, huge. It says FLEA, and it is right.
      set: solved tiny label
    else: You have seen to the tiny label already.
  - on: [magnify tiny label]
    when: {done: solved tiny label}
    then: {say: You have seen to the tiny label already.}
    else: You would have to name something to do that with.
  - on: examine tiny label
    when: {done: solved tiny label}
    then: {say: You have seen to the tiny label already.}

  - on: &enter-1926 [enter 1926, enter 1926 on alarm panel, type 1926, type 1926 on alarm panel,
      enter alarm panel with 1926]
    when: {at: Foyer, not_done: solved alarm panel}
    then: {say: The blinking stops., set: solved alarm panel}
  - on: *enter-1926
    when: {at: Foyer, done: solved alarm panel}
    then: {say: There is no more to do about the alarm panel.}
  - on: [enter 1921, enter 1921 on alarm panel, enter 1958, enter 1958 on alarm panel]
    when: {at: Foyer, not_done: solved alarm panel}
    then: {say: No. The alarm panel will not accept that.}
  - on: examine alarm panel
    when: {done: solved alarm panel}
    then: {say: There is no more to do about the alarm panel.}

  - on: &reply-elephant [reply elephant, reply elephant to sphinx, answer elephant,
      answer elephant to sphinx, reply sphinx with elephant]
    when: {at: Egyptian Room, not_done: solved sphinx}
    then:
      say: With a sound of millstones, it gets back on its plinth.
      set: solved sphinx
  - on: *reply-elephant
    when: {at: Egyptian Room, done: solved sphinx}
    then: {say: You have seen to the sphinx already.}
  - on: examine sphinx
    when: {done: solved sphinx}
    then: {say: You have seen to the sphinx already.}

  - on: [lift sailor portrait, raise sailor portrait, choose sailor portrait,
      tilt sailor portrait]
    when: {at: Picture Gallery, not_done: [solved portraits, spoilt portraits]}
    then:
      say: There is the switch, and the whole gallery glows.
      set: solved portraits
    else: You have had your one try at the portraits.
  - on: [lift farmer portrait, raise farmer portrait, choose farmer portrait,
      tilt farmer portrait, lift soldier portrait, raise soldier portrait, choose soldier portrait,
      tilt soldier portrait, lift baker portrait, raise baker portrait, choose baker portrait,
      tilt baker portrait]
    when: {at: Picture Gallery, not_done: [solved portraits, spoilt portraits]}
    then: {say: Bare wall. Steel shutters drop over all four., set: spoilt portraits}
    else: You have had your one try at the portraits.

  - on: [press star stamp, use star stamp, choose star stamp, push star stamp]
    when: {at: Curator's Office, not_done: [solved stamps, spoilt stamps]}
    then: {say: The permit is in order., set: solved stamps}
    else: You have had your one try at the stamps.
  - on: [press leaf stamp, use leaf stamp, choose leaf stamp, push leaf stamp,
      press heart stamp, use heart stamp, choose heart stamp, push heart stamp]
    when: {at: Curator's Office, not_done: [solved stamps, spoilt stamps]}
    then: {say: 'The permit is ruined, and there is no other.', set: spoilt stamps}
    else: You have had your one try at the stamps.

  - on: [give handkerchief, use handkerchief on shop assistant, show handkerchief to shop assistant]
    when: {at: Gift Shop, has: handkerchief, not_done: solved shop assistant}
    then:
      say: She trumpets into it, and opens the till.
      consume: handkerchief
      set: solved shop assistant
  - on: examine shop assistant
    when: {at: Gift Shop, done: solved shop assistant}
    then: {say: The shop assistant wants for nothing now.}

  - on: [push dawn slider, slide dawn slider, press dawn slider, use dawn slider]
    when: {at: Space Room, not_done: solved sliders}
    then:
      say: The dome turns faintly pink.
      set: sliders one
      clear: sliders two
  - on: [push noon slider, slide noon slider, press noon slider, use noon slider]
    when: {at: Space Room, done: sliders one, not_done: [sliders two, solved sliders]}
    then: {say: The dome blazes blue., set: sliders two}
  - on: [push midnight slider, slide midnight slider, press midnight slider,
      use midnight slider]
    when: {at: Space Room, done: sliders two, not_done: solved sliders}
    then:
      say: The dome goes black, and ten thousand stars come out.
      set: solved sliders
  - on: [push noon slider, slide noon slider, press noon slider, use noon slider,
      push midnight slider, slide midnight slider, press midnight slider, use midnight slider]
    when: {at: Space Room, not_done: solved sliders}
    then:
      say: The projector clunks, and all three slide back.
      clear: [sliders one, sliders two]
  - on: [push dawn slider, slide dawn slider, press dawn slider, use dawn slider,
      push noon slider, slide noon slider, press noon slider, use noon slider,
      push midnight slider, slide midnight slider, press midnight slider, use midnight slider]
    when: {done: solved sliders}
    then: {say: Nothing about the sliders needs you now.}

  - on: [spin revolving globe, turn revolving globe, rotate revolving globe,
      push revolving globe, whirl revolving globe, twirl revolving globe]
    when: {at: Foyer, not_done: solved revolving globe}
    then: {say: Oceans and deserts go by in a blur., set: solved revolving globe}
    else: That business with the revolving globe is settled.
  - on: examine revolving globe
    when: {done: solved revolving globe}
    then: {say: That business with the revolving globe is settled.}

  - on: [drop fossil tooth, leave fossil tooth, put fossil tooth, place fossil tooth,
      set fossil tooth, return fossil tooth]
    when: {at: Dinosaur Hall, has: fossil tooth, not_done: solved fossil tooth}
    then:
      say: It is just the size of the gap in the biggest jaw.
      consume: fossil tooth
      set: solved fossil tooth
  - on: [leave fossil tooth, put fossil tooth, place fossil tooth, set fossil tooth,
      return fossil tooth]
    when: {done: solved fossil tooth}
    then: {say: You have finished with the fossil tooth.}
    else: This is not where that belongs.

endings:
  won: The doors open, and a line of children in pairs goes suddenly quiet.
