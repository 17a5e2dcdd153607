title: Back by Noon
intro: >-
  OK so the good news is that the spell worked. The bad news is that you were aiming at the
  turnip, and Mistress Hob walked in. She is now a toad. She is a toad with an appointment with
  the Queen at noon, and she is LOOKING at you.
start: Workroom
goal: Brew the antidote and turn Mistress Hob back
rooms:
  Workroom:
    description: >-
      Scorch marks, mostly yours. The cauldron is simmering and the Big Book is open on its stand.
      On the bench, next to a completely unharmed turnip, sits the toad. The pantry is west, the
      garden south, and a ladder goes up to the roof.
    items: [cauldron, Big Book, toad, ladle]
    scenery:
      turnip: Smug.
      scorch marks: Tuesday, Tuesday, and last Friday.
      bench: Sticky.
    passages: {west: Pantry, south: Garden, up: Roof}
  Pantry:
    description: >-
      Shelves of things in jars, some of which turn to watch you. The only stuff you're allowed to
      touch is on the bottom shelf. Steps go down to the cellar.
    items: [gloves, glow-worm jar, salt]
    scenery:
      shelves: Eye of newt, ear of newt, rest of newt.
    passages: {down: Cellar}
  Cellar:
    dark: true
    darkness: It is super dark and something is dripping. There was a jar of glow-worms in the pantry, just saying.
    description: >-
      In the green light you can see two kinds of mushroom growing on the wall. One kind is spotted
      and one kind is striped. Both look like a bad idea.
    items: [spotted mushroom, striped mushroom]
    scenery:
      wall: Furry.
  Garden:
    description: >-
      Mistress Hob does not grow anything that can't defend itself. The roses growl. By the
      water butt there's a nettle, flexing.
    items: [nettle]
    scenery:
      roses: They remember you.
      water butt: Heh. Butt.
  Roof:
    description: >-
      Thatch, wind, and a great view of the road the Queen will be coming along. Gerontius the owl
      is asleep on the chimney with a loose feather sticking out.
    items: [owl]
    scenery:
      chimney: The smoke is coming out in the shape of your name. That's probably bad.
      road: No Queen yet.
items:
  cauldron:
    fixed: true
    aliases: [pot, potion, brew, antidote]
    description:
      - {when: {done: stirred}, text: Gold and fizzy. It's ready! Pour some on the toad!}
      - {when: {done: third}, text: Everything's in. It needs a stir.}
      - {when: {done: second}, text: Purple. Two things in and one to go.}
      - {when: {done: first}, text: Green. One thing in and two to go.}
      - Just hot water so far.
  Big Book:
    fixed: true
    aliases: [recipe]
    description: &r >-
      "TO UNTOAD. Into the cauldron, IN THIS ORDER: a nettle; a mushroom that is dressed like a
      tiger; an owl's feather, freely shed (he is ticklish). Stir. Pour on toad."
    text: *r
  toad: {scenery: true, aliases: [hob, mistress], description: You didn't know a toad could tap its foot.}
  ladle: {aliases: [spoon], description: For stirring and pouring. It says WORLD'S BEST WITCH.}
  gloves: {wearable: true, description: Dragonhide. Nothing stings through these.}
  glow-worm jar: {light: true, aliases: [worms, glow-worms], description: "Six glow-worms, on shift."}
  salt: {description: Just salt. You checked.}
  spotted mushroom: {description: Like a leopard.}
  striped mushroom: {description: Orange and black.}
  nettle: {description: It has been working out. You'd want gloves on.}
  owl: {scenery: true, aliases: [gerontius, bird], description: Nine hundred years old. He has a spot under the wing that makes him giggle.}
  feather: {description: Still giggling slightly.}
rules:
  - on: take nettle
    when: {wearing: gloves}
    else: OW. Ow ow ow. Not with bare hands.
  - after: take nettle
    once: true
    then: {say: It throws a few punches at the gloves and gives up., score: 1}
  - on: [tickle owl, scratch owl, tickle owl with ladle]
    when: {not_done: tickled}
    then: {say: '"Hoo. Hoo hoo. HOOHOOHOO." He shakes all over, and the feather floats into your hand.', give: feather, set: tickled, score: 1}
    else: He's had enough. He's got hiccups.
  - on: [pull owl, pluck owl, take owl, wake owl, talk to owl]
    then: One eye opens. You remember the bit in the Book about "freely shed", and the bit about ticklish.
  - on: [put nettle in cauldron, add nettle, add nettle to cauldron]
    when: {at: Workroom, has: nettle}
    then: {say: Bloop. The water turns green., consume: nettle, set: first, score: 1}
  - on: [put striped mushroom in cauldron, add striped mushroom, add striped mushroom to cauldron]
    when: {at: Workroom, has: striped mushroom, done: first}
    then: {say: It roars (quietly) and the brew goes purple., consume: striped mushroom, set: second, score: 2}
    else: The toad slaps the Book with one wet foot. IN THIS ORDER. Nettle first, into the cauldron.
  - on: [put feather in cauldron, add feather, add feather to cauldron]
    when: {at: Workroom, has: feather, done: second}
    then: {say: The cauldron sneezes. That's all three!, consume: feather, set: third, score: 1}
    else: The toad shakes her whole body, having no neck. The feather goes in last.
  - on: [put spotted mushroom in cauldron, add spotted mushroom, put salt in cauldron, add salt]
    then: The toad screams. It's a tiny scream, but you get the idea. Not that.
  - on: [eat spotted mushroom, eat striped mushroom]
    then: That's how the last apprentice became the water butt.
  - on: [stir cauldron, stir cauldron with ladle, stir, mix cauldron]
    when: {at: Workroom, has: ladle, done: third, not_done: stirred}
    then: {say: Three times round and it turns gold. You did a potion! On purpose!, set: stirred, score: 1}
    else:
      - {when: {done: stirred}, text: It's done. Pour it on the toad!}
      - {when: {not_done: third}, text: Not until all three things are in.}
      - With your arm? Get the ladle.
  - on: [pour cauldron on toad, use ladle on toad, pour ladle on toad, give cauldron to toad, use cauldron on toad, put toad in cauldron, splash toad]
    when: {done: stirred}
    then: {say: You tip a big gold splash right over her., win: true}
    else: It isn't finished, and she'd only be a wet toad.
  - on: kiss toad
    then: You look at her. She looks at you. You both agree that never happened.
  - on: [talk to toad, ask toad about anything]
    then: '"Rrrread," she croaks. "Book."'
endings:
  won: >-
    FOOMP. Mistress Hob is sitting on the bench, dripping. "Adequate," she says, which is the
    nicest thing she has ever said to you. The meeting with the Queen goes fine, apart from the
    thing with the fly.
