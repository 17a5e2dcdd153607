# Ten puzzles that are independent of each other, for one point each. Model-written.
format: 1
title: Pettifer's Circus
intro: The lorries came late and the tent went up in the dark. The show is at seven.
start: Gate
goal:
  text: Make the circus fit to open
  done: [solved unicycle, solved pony, solved cash box, solved wax fortune teller,
    solved parrot, solved ropes, solved strongman, solved targets, solved music stand,
    solved wardrobe trunk]

rooms:
  Gate:
    description: Bunting cracks in the wind.
    exits: {east: Midway, south: Stables}
    items: [cash box, poster, horseshoe]
  Midway:
    description: Trodden grass between shuttered stalls.
    exits: {west: Gate, east: Fortune Booth, south: Big Top}
    items: [frog target, tadpole target, spawn target, false nose]
  Fortune Booth:
    description: Purple curtains, and a smell of cloves.
    exits: {west: Midway, south: Bandstand}
    items: [wax fortune teller, ticket stub]
  Stables:
    description: Straw, leather and slow chewing.
    exits: {east: Big Top, north: Gate, south: Wagon Row}
    items: [pony, laundry list, dried peas]
  Big Top:
    description: A ring of sawdust under a great grey sky of canvas.
    exits: {west: Stables, east: Bandstand, north: Midway, south: Costume Tent}
    items: [leather rope, silk rope, hemp rope, wire rope, spoon]
  Bandstand:
    description: Six stools, and a drum with a boot mark on it.
    exits: {west: Big Top, north: Fortune Booth, south: Cookhouse}
    items: [music stand, comb, stallholder's note]
  Wagon Row:
    description: Painted homes on wheels, each with three steps.
    exits: {east: Costume Tent, north: Stables}
    items: [unicycle, parrot, feather]
  Costume Tent:
    description: Sequins have got into everything.
    exits: {west: Wagon Row, east: Cookhouse, north: Big Top}
    items: [wardrobe trunk, bow tie, air pump]
  Cookhouse:
    description: A trestle table as long as a street.
    exits: {west: Costume Tent, north: Bandstand}
    items: [birthday list, empty tin, candle end]

items:
  cash box:
    description: 'The lid has a row of digits. Scratched beside them: enter the age of the
      youngest Pettifer.'
    fixed: true
  poster:
    description: Still wet with paste.
    text: "Last night's star was the juggler. TONIGHT it is the fire-eater! Tomorrow, the\
      \ magician."
    fixed: true
  horseshoe:
    description: Worn bright.
  frog target:
    description: Hit all three in the right order and the stall will open.
    fixed: true
  tadpole target:
    description: Hit all three in the right order and the stall will open.
    fixed: true
  spawn target:
    description: Hit all three in the right order and the stall will open.
    fixed: true
  false nose:
    description: It honks.
  wax fortune teller:
    description: 'Her jaw clacks: "I follow you all day in the sun and copy all you do, flat
      and dark on the ground. Whisper what I am."'
    fixed: true
  ticket stub:
    description: Admit one.
  pony:
    description: Her mane is all knots and tangles. She can't go on like that.
    fixed: true
    aliases: [mane]
  laundry list:
    description: Nailed to a post.
    text: Juggler, orange. Magician, purple. Fire-eater, silver. Do not boil.
    fixed: true
  dried peas:
    description: A hard little handful.
  leather rope:
    description: One of the four lowers the trapeze. Pull the wrong one and they all jam for
      good.
    fixed: true
  silk rope:
    description: One of the four lowers the trapeze. Pull the wrong one and they all jam for
      good.
    fixed: true
  hemp rope:
    description: One of the four lowers the trapeze. Pull the wrong one and they all jam for
      good.
    fixed: true
  wire rope:
    description: One of the four lowers the trapeze. Pull the wrong one and they all jam for
      good.
    fixed: true
  spoon:
    description: A little bent.
  music stand:
    description: 'A cue is clipped to it: the clown needs a rattle to shake. None is to be
      had, but two things put together would make one.'
    fixed: true
  comb:
    description: It still has most of its teeth.
  stallholder's note:
    description: Folded small.
    text: The targets go the way a pond creature grows up, youngest first.
  unicycle:
    description: Its tyre has no hole in it, but has gone as flat as a pancake.
    fixed: true
    aliases: [tyre]
  parrot:
    description: 'It sits on the wagon keys and squawks: "White shell, yellow heart, laid
      by a hen! Shout it! Shout it!"'
    fixed: true
  feather:
    description: Pink, and a yard long.
  wardrobe trunk:
    description: It has a lock of letters. You are to spell the colour that tonight's star
      performer wears.
    fixed: true
  bow tie:
    description: Spotted.
  air pump:
    description: A tube with a plunger and a short hose.
  birthday list:
    description: Stuck to the tea urn.
    text: 'Candles needed for the Pettifers this year: Augustus 41, Mina 6, Leo 15.'
    fixed: true
  empty tin:
    description: It has a tight lid.
    aliases: [can]
  candle end:
    description: An inch of it.

characters:
  Acrobat:
    room: Costume Tent
    description: She is upside down, and seems glad of someone to talk to.
    persona: You are the acrobat, and can think of only one thing. She is upside down, and
      seems glad of someone to talk to.
    lines: ['If you want the trapeze, mind which rope. Ours is the stuff that little worms spin, the same as a fine scarf.']
  Strongman:
    room: Cookhouse
    description: He is staring at a bowl of broth and sighing.
    persona: You are the strongman, and can think of only one thing. He is staring at a bowl
      of broth and sighing.
    lines: ['A fork lets it all run through, and I am too well brought up to drink from the bowl. Find me the proper thing.']

rules:
  - on: [use air pump on unicycle, inflate unicycle with air pump, pump unicycle with air pump,
      fill unicycle with air pump, fix unicycle with air pump]
    when: {at: Wagon Row, not_done: solved unicycle}
    then:
      say: The tyre swells until it rings when you flick it.
      set: solved unicycle
    else: You have seen to the unicycle already.
  - on: [inflate unicycle, pump unicycle, fill unicycle, fix unicycle]
    when: {done: solved unicycle}
    then: {say: You have seen to the unicycle already.}
    else: Not with bare hands. Name what you would do it with.
  - on: examine unicycle
    when: {done: solved unicycle}
    then: {say: You have seen to the unicycle already.}

  - on: [use comb on pony, comb pony with comb, groom pony with comb, brush pony with comb,
      untangle pony with comb]
    when: {at: Stables, not_done: solved pony}
    then:
      say: The mane falls like water, and she tosses it to be sure you noticed.
      set: solved pony
    else: You have seen to the pony already.
  - on: [comb pony, groom pony, brush pony, untangle pony]
    when: {done: solved pony}
    then: {say: You have seen to the pony already.}
    else: Not with bare hands. Name what you would do it with.
  - on: examine pony
    when: {done: solved pony}
    then: {say: You have seen to the pony already.}

  - on: &enter-6 [enter 6, enter 6 on cash box, enter six, enter six on cash box,
      type 6, type 6 on cash box, type six, type six on cash box, enter cash box with 6,
      enter cash box with six]
    when: {at: Gate, not_done: solved cash box}
    then: {say: The lid lifts on a tray of change., set: solved cash box}
  - on: *enter-6
    when: {at: Gate, done: solved cash box}
    then: {say: You have seen to the cash box already.}
  - on: [enter 41, enter 41 on cash box, enter 15, enter 15 on cash box]
    when: {at: Gate, not_done: solved cash box}
    then: {say: 'A pause, and nothing. The cash box expected something else.'}
  - on: examine cash box
    when: {done: solved cash box}
    then: {say: You have seen to the cash box already.}

  - on: &whisper-shadow [whisper shadow, whisper shadow to wax fortune teller,
      answer shadow, answer shadow to wax fortune teller, whisper wax fortune teller with shadow]
    when: {at: Fortune Booth, not_done: solved wax fortune teller}
    then:
      say: Her eyes light up, and she is open for business.
      set: solved wax fortune teller
  - on: *whisper-shadow
    when: {at: Fortune Booth, done: solved wax fortune teller}
    then: {say: You have finished with the wax fortune teller.}
  - on: examine wax fortune teller
    when: {done: solved wax fortune teller}
    then: {say: You have finished with the wax fortune teller.}

  - on: &shout-egg [shout egg, shout egg to parrot, shout eggs, shout eggs to parrot,
      yell egg, yell egg to parrot, yell eggs, yell eggs to parrot, answer egg,
      answer egg to parrot, answer eggs, answer eggs to parrot, shout parrot with egg,
      shout parrot with eggs]
    when: {at: Wagon Row, not_done: solved parrot}
    then:
      say: '"Clever boy!" says the parrot, and steps off the keys.'
      set: solved parrot
  - on: *shout-egg
    when: {at: Wagon Row, done: solved parrot}
    then: {say: There is no more to do about the parrot.}
  - on: examine parrot
    when: {done: solved parrot}
    then: {say: There is no more to do about the parrot.}

  - on: [pull silk rope, tug silk rope, use silk rope, choose silk rope]
    when: {at: Big Top, not_done: [solved ropes, spoilt ropes]}
    then: {say: 'The trapeze sails down and hangs there, gleaming.', set: solved ropes}
    else: You have had your one try at the ropes.
  - on: [pull leather rope, tug leather rope, use leather rope, choose leather rope,
      pull hemp rope, tug hemp rope, use hemp rope, choose hemp rope, pull wire rope,
      tug wire rope, use wire rope, choose wire rope]
    when: {at: Big Top, not_done: [solved ropes, spoilt ropes]}
    then:
      say: Something snarls up in the roof, and every line goes tight.
      set: spoilt ropes
    else: You have had your one try at the ropes.

  - on: [give spoon, use spoon on strongman, show spoon to strongman]
    when: {at: Cookhouse, has: spoon, not_done: solved strongman}
    then:
      say: He empties the bowl, thanks you, and goes off with a piano under his arm.
      consume: spoon
      set: solved strongman
  - on: examine strongman
    when: {at: Cookhouse, done: solved strongman}
    then: {say: The strongman wants for nothing now.}

  - on: [hit spawn target, strike spawn target, push spawn target, press spawn target]
    when: {at: Midway, not_done: solved targets}
    then: {say: It tips back with a ping., set: targets one, clear: targets two}
  - on: [hit tadpole target, strike tadpole target, push tadpole target, press tadpole target]
    when: {at: Midway, done: targets one, not_done: [targets two, solved targets]}
    then: {say: 'A second ping, a note higher.', set: targets two}
  - on: [hit frog target, strike frog target, push frog target, press frog target]
    when: {at: Midway, done: targets two, not_done: solved targets}
    then: {say: The shutter flies up on a wall of coconuts., set: solved targets}
  - on: [hit tadpole target, strike tadpole target, push tadpole target, press tadpole target,
      hit frog target, strike frog target, push frog target, press frog target]
    when: {at: Midway, not_done: solved targets}
    then:
      say: A hooter blows, and all three stand up again.
      clear: [targets one, targets two]
  - on: [hit spawn target, strike spawn target, push spawn target, press spawn target,
      hit tadpole target, strike tadpole target, push tadpole target, press tadpole target,
      hit frog target, strike frog target, push frog target, press frog target]
    when: {done: solved targets}
    then: {say: Nothing about the targets needs you now.}

  - on: [use dried peas on empty tin, combine dried peas with empty tin, combine empty tin with dried peas,
      join dried peas to empty tin, join empty tin to dried peas, put dried peas on empty tin,
      put empty tin on dried peas, fill dried peas with empty tin, fill empty tin with dried peas,
      pour dried peas with empty tin, pour empty tin with dried peas, combine dried peas and empty tin,
      combine empty tin and dried peas]
    when: {has: [dried peas, empty tin], not_done: solved music stand}
    then:
      say: Lid on, and it makes a splendid racket. The clown has his rattle.
      consume: [dried peas, empty tin]
      set: solved music stand
  - on: [use dried peas on music stand, use empty tin on music stand]
    when: {done: solved music stand}
    then: {say: You have seen to the music stand already.}
    else: That is half of what you need. Put it together with the other half.
  - on: examine music stand
    when: {done: solved music stand}
    then: {say: There is no more to do about the music stand.}

  - on: &spell-silver [spell silver, spell silver on wardrobe trunk, enter silver,
      enter silver on wardrobe trunk, type silver, type silver on wardrobe trunk,
      spell wardrobe trunk with silver]
    when: {at: Costume Tent, not_done: solved wardrobe trunk}
    then:
      say: The trunk opens, and the finale has its costumes.
      set: solved wardrobe trunk
  - on: *spell-silver
    when: {at: Costume Tent, done: solved wardrobe trunk}
    then: {say: That business with the wardrobe trunk is settled.}
  - on: [spell orange, spell orange on wardrobe trunk, spell purple, spell purple on wardrobe trunk]
    when: {at: Costume Tent, not_done: solved wardrobe trunk}
    then: {say: That is not it. The wardrobe trunk stays as before.}
  - on: examine wardrobe trunk
    when: {done: solved wardrobe trunk}
    then: {say: That business with the wardrobe trunk is settled.}

endings:
  won: The band strikes up, and the first child through the flap forgets to breathe.
