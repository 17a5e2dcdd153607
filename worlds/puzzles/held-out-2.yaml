# Ten puzzles that are independent of each other, for one point each. Model-written.
format: 1
title: Hollin Farm
intro: Your aunt has gone to market and left you the farm for the day.
start: Farmyard
goal:
  text: Finish the day's work on the farm
  done: [solved fallen branch, solved kitten, solved feed bin, solved scarecrow,
    solved old toad, solved churns, solved fishing notice, solved tack chest,
    solved dough, solved chick]

rooms:
  Farmyard:
    description: Mud, mostly.
    exits: {north: Farm Kitchen, east: Barn, west: Stable, south: Lane}
    items: [stall board, pine cone, ladder]
  Farm Kitchen:
    description: A black range, and a cat that does not get up.
    exits: {south: Farmyard}
    items: [stock book, dough, chick]
  Barn:
    description: Swallows go in and out through a gap in the boards.
    exits: {west: Farmyard, east: Dairy}
    items: [feed bin, roofer's bill, odd sock]
  Stable:
    description: A row of half doors, and a smell of oats.
    exits: {east: Farmyard, up: Hayloft}
    items: [tack chest, straw hat]
  Lane:
    description: Deep ruts between high hedges.
    exits: {north: Farmyard, south: Meadow, east: Henhouse}
    items: [fallen branch, rosette]
  Dairy:
    description: Slate shelves, cold to the touch.
    exits: {west: Barn}
    items: [tin churn, clay churn, oak churn, aunt's reminder, hooked line]
  Meadow:
    description: Buttercups to the knee.
    exits: {north: Lane, west: Duck Pond}
    items: [kitten, scarecrow, hazel pole]
  Henhouse:
    description: Low, warm and full of muttering.
    exits: {west: Lane}
    items: [tin whistle]
  Hayloft:
    description: Sweet dust, and one bar of sunlight.
    exits: {down: Stable}
    items: [dairy slip, saw]
  Duck Pond:
    description: Green water, fringed with reeds.
    exits: {east: Meadow}
    items: [old toad, fishing notice]

items:
  stall board:
    description: Painted in capitals.
    text: First stall, Major. Middle stall, Duchess. Last stall, Clover.
    fixed: true
  pine cone:
    description: Wide open.
  ladder:
    description: Twelve rungs.
  stock book:
    description: It hangs by the range on a string.
    text: 'Counted on Sunday: cows 12, sheep 40, pigs 7.'
    fixed: true
  dough:
    description: It lies lumpy in its bowl. Before it can rise it needs ten minutes of what
      a baker's bare hands do.
    fixed: true
  chick:
    description: A scrap of yellow fluff.
  feed bin:
    description: Its padlock has number wheels. Dial how many woolly animals the farm keeps.
    fixed: true
  roofer's bill:
    description: Unpaid.
    text: 'Stable roof: sound over the first stall and the last. Rain is coming in over the
      middle one.'
  odd sock:
    description: Darned.
  tack chest:
    description: The lid has a lock of letters. Spell the name of the horse in the stall with
      the leak.
    fixed: true
  straw hat:
    description: Nibbled.
  fallen branch:
    description: It blocks the lane. It is too heavy to shift in one piece and too thick to
      snap.
    fixed: true
    aliases: [bough]
  rosette:
    description: Second prize.
  tin churn:
    description: The carter will take just one of the three. Roll out the one you pick; there
      is no swapping afterwards.
    fixed: true
  clay churn:
    description: The carter will take just one of the three. Roll out the one you pick; there
      is no swapping afterwards.
    fixed: true
  oak churn:
    description: The carter will take just one of the three. Roll out the one you pick; there
      is no swapping afterwards.
    fixed: true
  aunt's reminder:
    description: A few lines, written in a hurry.
    text: One of the babies has wandered. Put it down where its mother lives, the one who
      clucks.
    fixed: true
  hooked line:
    description: Fine, with a barb at the end.
  kitten:
    description: It is crying at the top of a tall tree, far out of your reach, and the trunk
      is too smooth to climb.
    fixed: true
  scarecrow:
    description: 'A card is pinned to its coat: "I have seven colours and I arch across the
      sky after a shower. Shout my name and I''ll get to work."'
    fixed: true
  hazel pole:
    description: Long and whippy.
  tin whistle:
    description: Dented.
  dairy slip:
    description: A corner torn from a sack.
    text: Today's cream is in the churn made from the tree that acorns grow on.
  saw:
    description: Long, with a row of bright teeth.
  old toad:
    description: 'It squats on the sluice and croaks: "Eight legs have I, and I spin a web
      for flies. Guess, and I''ll hop off."'
    fixed: true
  fishing notice:
    description: It says that supper is to be caught here. The rod is gone, but two things
      from about the farm could be joined to make one.
    fixed: true

rules:
  - on: [use saw on fallen branch, saw fallen branch with saw, cut fallen branch with saw,
      chop fallen branch with saw]
    when: {at: Lane, not_done: solved fallen branch}
    then:
      say: It drops into three logs, and the lane is clear.
      set: solved fallen branch
    else: There is no more to do about the fallen branch.
  - on: [saw fallen branch, cut fallen branch, chop fallen branch]
    when: {done: solved fallen branch}
    then: {say: There is no more to do about the fallen branch.}
    else: Not with bare hands. Name what you would do it with.
  - on: examine fallen branch
    when: {done: solved fallen branch}
    then: {say: There is no more to do about the fallen branch.}

  - on: [use ladder on kitten, rescue kitten with ladder, reach kitten with ladder,
      save kitten with ladder]
    when: {at: Meadow, not_done: solved kitten}
    then:
      say: Up you go, and down you come with a kitten in your collar.
      set: solved kitten
    else: You have seen to the kitten already.
  - on: [rescue kitten, reach kitten, save kitten]
    when: {done: solved kitten}
    then: {say: You have seen to the kitten already.}
    else: Not with bare hands. Name what you would do it with.
  - on: examine kitten
    when: {done: solved kitten}
    then: {say: You have seen to the kitten already.}

  - on: &dial-40 [dial 40, dial 40 on feed bin, dial forty, dial forty on feed bin,
      enter 40, enter 40 on feed bin, enter forty, enter forty on feed bin,
      type 40, type 40 on feed bin, type forty, type forty on feed bin, dial feed bin with 40,
      dial feed bin with forty]
    when: {at: Barn, not_done: solved feed bin}
    then: {say: The hasp falls open on a heap of barley., set: solved feed bin}
  - on: *dial-40
    when: {at: Barn, done: solved feed bin}
    then: {say: You have finished with the feed bin.}
  - on: [dial 12, dial 12 on feed bin, dial 7, dial 7 on feed bin]
    when: {at: Barn, not_done: solved feed bin}
    then: {say: That is not it. The feed bin stays as before.}
  - on: examine feed bin
    when: {done: solved feed bin}
    then: {say: You have finished with the feed bin.}

  - on: &shout-rainbow [shout rainbow, shout rainbow to scarecrow, yell rainbow,
      yell rainbow to scarecrow, answer rainbow, answer rainbow to scarecrow,
      shout scarecrow with rainbow]
    when: {at: Meadow, not_done: solved scarecrow}
    then:
      say: It flaps both arms, and the rooks leave in a body.
      set: solved scarecrow
  - on: *shout-rainbow
    when: {at: Meadow, done: solved scarecrow}
    then: {say: Nothing about the scarecrow needs you now.}
  - on: examine scarecrow
    when: {done: solved scarecrow}
    then: {say: Nothing about the scarecrow needs you now.}

  - on: &guess-spider [guess spider, guess spider to old toad, guess spiders,
      guess spiders to old toad, answer spider, answer spider to old toad, answer spiders,
      answer spiders to old toad, guess old toad with spider, guess old toad with spiders]
    when: {at: Duck Pond, not_done: solved old toad}
    then: {say: 'It flops into the reeds, and the water runs.', set: solved old toad}
  - on: *guess-spider
    when: {at: Duck Pond, done: solved old toad}
    then: {say: Nothing about the old toad needs you now.}
  - on: examine old toad
    when: {done: solved old toad}
    then: {say: Nothing about the old toad needs you now.}

  - on: [roll oak churn, push oak churn, choose oak churn, use oak churn]
    when: {at: Dairy, not_done: [solved churns, spoilt churns]}
    then:
      say: The carter lifts the lid, smiles, and drives off with the cream.
      set: solved churns
    else: You have had your one try at the churns.
  - on: [roll tin churn, push tin churn, choose tin churn, use tin churn,
      roll clay churn, push clay churn, choose clay churn, use clay churn]
    when: {at: Dairy, not_done: [solved churns, spoilt churns]}
    then: {say: The carter drives off with ten gallons of whey., set: spoilt churns}
    else: You have had your one try at the churns.

  - on: [use hazel pole on hooked line, combine hazel pole with hooked line,
      combine hooked line with hazel pole, join hazel pole to hooked line, join hooked line to hazel pole,
      tie hazel pole to hooked line, tie hooked line to hazel pole, attach hazel pole to hooked line,
      attach hooked line to hazel pole, fix hazel pole to hooked line, fix hooked line to hazel pole,
      put hazel pole on hooked line, put hooked line on hazel pole, combine hazel pole and hooked line,
      combine hooked line and hazel pole]
    when: {has: [hazel pole, hooked line], not_done: solved fishing notice}
    then:
      say: It makes a fine rod, and supper is as good as caught.
      consume: [hazel pole, hooked line]
      set: solved fishing notice
  - on: [use hazel pole on fishing notice, use hooked line on fishing notice]
    when: {done: solved fishing notice}
    then: {say: There is no more to do about the fishing notice.}
    else: That is half of what you need. Put it together with the other half.
  - on: examine fishing notice
    when: {done: solved fishing notice}
    then: {say: There is no more to do about the fishing notice.}

  - on: &spell-duchess [spell duchess, spell duchess on tack chest, enter duchess,
      enter duchess on tack chest, type duchess, type duchess on tack chest,
      spell tack chest with duchess]
    when: {at: Stable, not_done: solved tack chest}
    then: {say: The chest opens on a gleam of harness., set: solved tack chest}
  - on: *spell-duchess
    when: {at: Stable, done: solved tack chest}
    then: {say: You have finished with the tack chest.}
  - on: [spell major, spell major on tack chest, spell clover, spell clover on tack chest]
    when: {at: Stable, not_done: solved tack chest}
    then: {say: That is not it. The tack chest stays as before.}
  - on: examine tack chest
    when: {done: solved tack chest}
    then: {say: You have finished with the tack chest.}

  - on: [knead dough, punch dough, work dough, squeeze dough, press dough,
      mix dough]
    when: {at: Farm Kitchen, not_done: solved dough}
    then: {say: 'It turns smooth and springy, and begins to swell.', set: solved dough}
    else: You have seen to the dough already.
  - on: examine dough
    when: {done: solved dough}
    then: {say: You have seen to the dough already.}

  - on: [drop chick, leave chick, put chick, place chick, set chick, return chick]
    when: {at: Henhouse, has: chick, not_done: solved chick}
    then:
      say: It runs under a brown wing and is gone.
      consume: chick
      set: solved chick
  - on: [leave chick, put chick, place chick, set chick, return chick]
    when: {done: solved chick}
    then: {say: There is no more to do about the chick.}
    else: This is not where that belongs.

endings:
  won: Your aunt looks round the yard, says "Hm," and cuts you the bigger slice.
