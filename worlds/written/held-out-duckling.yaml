title: Duckling Goes to Bed
intro: >-
  The sun is going down. It is time for bed. But Duckling cannot go to bed! Where is her blanket?
  Where is her teddy? And who will sing the bedtime song? You are Duckling. Off you go. Waddle,
  waddle, waddle.
start: Pond
goal: Find your blanket and your teddy, then go to sleep in your nest
rooms:
  Pond:
    description: >-
      Here is the pond. Here is your nest. And here is Mama Duck, waiting. The farmyard is north.
    items: [nest]
    scenery:
      water: The water is pink, because the sky is pink.
      reeds: Hush, say the reeds. Hush, hush.
    passages: {north: Farmyard}
  Farmyard:
    description: >-
      Here is the farmyard. What a big, brown puddle! It is just right for jumping in. The barn is
      west. The garden is east. The field is north. The pond is south.
    scenery:
      puddle:
        - {when: {done: splashed}, text: The puddle is smaller now. A lot of it is on you.}
        - Something is hiding at the bottom. One big jump would splash it out!
      tractor: The tractor is asleep already.
    passages: {west: Barn, east: Garden, north: Field}
  Barn:
    description:
      - {when: {done: cow happy}, text: "Here is the barn. Here is the hay. Here is Cow, going ding, dong, ding."}
      - Here is the barn. Here is the hay. And here is Cow, lying down. Something blue is sticking out from under her.
    scenery:
      hay: Tickly, prickly hay. Atishoo!
  Garden:
    description: >-
      Here is the garden. Here are the beans, so tall. Here are the cabbages, so round. And here is
      one green carrot top, poking out of the ground. Could you pull it?
    items: [carrot]
    scenery:
      beans: Up, up, up they go.
      cabbages: A snail is having his supper. Good night, Snail.
  Field:
    description:
      - {when: {done: teddy down}, text: Here is the field. Here is the tree. There is nothing in the tree but leaves.}
      - Here is the field. Here is the tree. Oh no! Teddy is up in the tree! He is much too high for a duckling.
    scenery:
      tree: It is a very tall tree. You would need a very tall friend.
      daisies: They have all shut their eyes.
characters:
  Mama Duck:
    room: Pond
    aliases: [mama, mum, mom, mother]
    description: She is soft and brown and she loves you.
    persona: A gentle mother duck at bedtime. You use short, simple words.
    topics:
      blanket: {lines: [You had your blanket in the barn. Go and see Cow.]}
      teddy: {words: [bear], lines: [You had Teddy in the field. Go and see Horse.]}
      song:
        words: [sing, lullaby]
        lines: [I will sing when you lie down.]
    lines: [Put your blanket in the nest. Put your teddy in the nest. Then you can go to sleep.]
  Cow:
    room: Barn
    description:
      - {when: {done: cow happy}, text: She is smiling a big cow smile.}
      - '"Moo," she says. "I lost my bell in the puddle. I am too sad to get up."'
    persona: A slow, kind cow in a picture book. You use short, simple words.
    lines:
      - {say: Moo! Thank you. Sleep tight., when: {done: cow happy}}
      - Moo. Bring me my bell, and I will get off your blanket.
  Horse:
    room: Field
    description:
      - {when: {done: teddy down}, text: He is going crunch and crunch.}
      - '"Neigh," he says. "I am too hungry to help. I wish I had a carrot."'
    persona: A tall, friendly horse in a picture book. You use short, simple words.
    lines:
      - {say: Neigh! Good night., when: {done: teddy down}}
      - Neigh. Carrots grow in the garden.
items:
  nest: {container: true, open: true, openable: false, aliases: [bed], description: Your own little nest. It needs a blanket in it. It needs a teddy in it.}
  bell: {description: "Ding, dong! It is Cow's bell."}
  carrot: {aliases: [top, carrot top], description: Horses love carrots.}
  blanket: {description: It is blue. It smells a bit of cow.}
  teddy: {aliases: [bear, teddy bear], description: He has one ear. He is the best teddy in the world.}
rules:
  - on: [jump in puddle, splash in puddle, splash puddle, jump, splash, search puddle, swim in puddle]
    when: {at: Farmyard, not_done: splashed}
    then: {say: "One, two, three... SPLASH! Out flies a bell. You catch it. Well done!", give: bell, set: splashed, score: 1}
    else: Boing! That was fun.
  - on: [pull carrot, take carrot, dig carrot]
    when: {not_done: pulled}
    then: {say: You pull. And you pull. And you PULL. Pop! Out comes the carrot., give: carrot, set: pulled, score: 1}
  - on: eat carrot
    then: Ducklings have no teeth! But you know who has big ones.
  - on: [give bell to Cow, put bell on Cow]
    when: {has: bell}
    then: {say: '"My bell!" Up gets Cow. And there is your blanket, all warm. You pick it up.', consume: bell, give: blanket, set: cow happy, score: 1}
  - on: [give carrot to Horse, feed Horse, feed carrot to Horse]
    when: {has: carrot}
    then: {say: "Crunch, crunch. Up goes Horse's long, long neck. Down comes Teddy, right into your wings!", consume: carrot, give: teddy, set: teddy down, score: 1}
    else: You have no carrot. Look in the garden.
  - on: climb tree
    then: Oh dear. Flat feet are no good for trees.
  - on: quack
    then: Quack! What a good quack.
  - on: each turn
    once: true
    when: {in: {blanket: nest}}
    then: {say: Pat it flat. Now the nest is cosy., score: 1}
  - on: each turn
    once: true
    when: {in: {teddy: nest}}
    then: {say: Tuck him in. Now Teddy is cosy., score: 1}
  - on: [sleep, go to sleep, sleep in nest, lie down, lie in nest, enter nest, sit in nest]
    when: {at: Pond, in: {blanket: nest, teddy: nest}}
    then: {say: In you hop., win: true}
    else: Not yet! Blanket in the nest. Teddy in the nest. Then Duckling in the nest.
endings:
  won: >-
    Mama sings the bedtime song. Good night, Cow. Good night, Horse. Good night, puddle. Good
    night, Duck... Shh! She is asleep.
