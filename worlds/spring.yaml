title: The Girl Who Fetched the Spring
intro: >-
  There was once a year when May came and the snow did not go. "Old Frost has caged the lark,"
  said Grandmother, "and until she sings there will be no thaw. Your brothers went, and came home
  sneezing. Now you go, Anka. Be kind to whatever asks you, and dress properly."
start: Hut
goal: Find Old Frost's house and set the lark free
rooms:
  Hut:
    description: >-
      One room, and the stove takes half of it. Grandmother snores on top, between your two
      brothers. Under the window stands the painted chest where the winter things are kept. The
      yard is to the north.
    items: [painted chest, shears]
    scenery:
      stove: It has eaten the woodpile, the fence and the second-best chair.
      grandmother: She has said what she had to say, and gone to sleep on it.
      brothers: Two red noses above one blanket.
      window: Frost has signed his name all over it.
    exits:
      north:
        to: Yard
        back: south
        when: {wearing: sheepskin coat}
        else: '"Not without the sheepskin on your back," says Grandmother, without waking.'
  Yard:
    description:
      - when: {done: tree eased}
        text: >-
          The apple tree stands straight beside the well. A path goes east among the birches, and
          the road runs north to the bridge.
      - >-
        Beside the well, the apple tree is bent double under the snow. "Oh, my back," it creaks.
        "Will nobody give me a shake?" A path goes east among the birches, and the road runs north
        to the bridge.
    scenery:
      apple tree:
        - {when: {done: tree eased}, text: It looks ten years younger.}
        - Every bough carries a bolster of snow.
      well: The bucket has been frozen half way down since Christmas.
      snow: There is no shortage.
    passages: {east: Birch Wood, north: Bridge}
  Birch Wood:
    description:
      - when: {done: hare freed}
        text: White trunks, white ground, and a line of small glad tracks going away.
      - >-
        White trunks, white ground, and a white hare that you see only because she is crying. Her
        hind foot is caught in a snare.
    items: [hare, snare]
    scenery:
      birches: They stand about like girls who have not been asked to dance.
  Bridge:
    description:
      - when: {done: goat fed}
        text: Three planks cross the frozen river. The goat has stood aside, and the way north is clear.
      - >-
        Three planks cross the frozen river to the north, and a goat stands on all three. "Straw,
        straw, straw," he says. "Nobody passes until I have tasted something sweet."
    items: [goat]
    scenery:
      river: A pike looks up through the ice, waiting for news.
      planks: Grey, and furred with rime.
    exits:
      north:
        to: Gate of Ice
        back: south
        when: {done: goat fed}
        else: The goat lowers his horns. "Something sweet, I said."
  Gate of Ice:
    description:
      - when: {done: riddle answered}
        text: The gate stands wide, and the raven is pretending not to see you. Frost's hall lies north.
      - >-
        A gate of ice shuts the road north, and a raven sits on it. "Answer and enter," says he.
        "I hang from the eaves with my root in the air. I grow in the winter and weep when it's
        fair. What am I?"
    items: [raven]
    scenery:
      gate: It has no latch and no keyhole. It does as the raven tells it.
    exits:
      north:
        to: Frost's Hall
        back: south
        when: {done: riddle answered}
        else: '"Answer first," says the raven. "What hangs from the eaves in winter, and drips in the sun?"'
  Frost's Hall:
    description:
      - when: {done: frost asleep}
        text: >-
          Old Frost is asleep on his throne, and small flurries come out of his nose. His great
          beard has spread all over his lap. A stair goes up.
      - >-
        Old Frost sits on his throne at the foot of the stair that goes up. His eyes are red.
        Something glints in his beard. "Seven months without a wink," he groans, "and not one soul
        to play me a tune."
    items: [Old Frost]
    scenery:
      beard:
        - {when: {done: key found}, text: Nothing is left in it but weather.}
        - Deep in the tangles is a gleam of silver. It would take some searching.
      throne: It was a waterfall once.
    exits:
      up:
        to: Loft
        back: down
        when: {done: frost asleep}
        else: Old Frost puts one long leg across the stair. "Not while I'm awake, my girl."
  Loft:
    description: >-
      Here Frost keeps what he has taken: the smell of mud, the noise of gutters, all in jars. A
      silver cage hangs from the beam, and in it sits a small brown lark.
    items: [silver cage]
    scenery:
      jars: One is labelled Long Evenings.
      lark: She has a song in her throat like a stitch in the side.
items:
  painted chest: {contains: [sheepskin coat], description: Roses and cockerels. It isn't locked.}
  sheepskin coat: {wearable: true, description: "It was Grandfather's, and before that a sheep's."}
  shears: {aliases: [scissors], description: "Grandmother's shears, which will cut anything but a long story short."}
  hare: {scenery: true, aliases: [rabbit], description: '"Cut the snare, sister," she says, "and I will not forget it."'}
  snare: {scenery: true, aliases: [cord, noose], description: "Tarred cord, pulled too tight for fingers."}
  goat: {scenery: true, description: He has yellow eyes and a sweet tooth.}
  raven: {scenery: true, aliases: [bird], description: He knows one riddle and is vain of it.}
  Old Frost: {scenery: true, aliases: [man, giant], description: "He is as long as a night in January, and most of him is beard."}
  red fruit: {aliases: [apple, red apple], description: "The last apple of last year, as sweet as honey."}
  willow pipe: {aliases: [flute, whistle], description: It has three holes and knows one lullaby.}
  silver key: {description: So cold that it sticks to your thumb.}
  silver cage: {fixed: true, aliases: [lock], description: It is fastened with a silver lock.}
rules:
  - after: wear sheepskin coat
    once: true
    then: {say: It comes down to your boots. Now you are fit to be seen by the weather., score: 1}
  - on: [shake apple tree, push apple tree, shake snow, shake snow off apple tree, brush snow]
    when: {not_done: tree eased}
    then:
      say: >-
        Down comes the snow and up goes the tree. "Bless you," it says, and drops a red fruit into
        your hand, the very last of its apples.
      give: red fruit
      set: tree eased
      score: 1
    else: '"Enough, child. I am not a rug."'
  - on: [cut snare with shears, cut snare, free hare, use shears on hare]
    when: {has: shears}
    then:
      say: >-
        Snip! The hare runs off, and runs back, and lays a willow pipe in your hand. "Whoever hears
        you play this will sleep," she says, and is gone.
      give: willow pipe
      consume: [hare, snare]
      set: hare freed
      score: 1
    else: The cord is too tough for fingers. There were shears at home.
  - on: [untie snare, pull snare, open snare, take hare]
    then: That only draws the cord tighter. It must be cut.
  - on: [give red fruit to goat, feed goat, feed red fruit to goat, feed goat with red fruit]
    when: {has: red fruit}
    then:
      say: The goat eats it with his eyes shut, core and all, and steps aside like a gentleman.
      consume: red fruit
      set: goat fed
      score: 1
    else: You have nothing sweet to give him.
  - on: eat red fruit
    then: You think of your brothers, who ate theirs, and you put it away again.
  - on: [answer icicle, answer icicles]
    when: {at: Gate of Ice, not_done: riddle answered}
    then:
      say: '"Somebody told you," says the raven, and the gate swings open.'
      set: riddle answered
      score: 2
  - on: [answer ice, answer snow]
    when: {at: Gate of Ice, not_done: riddle answered}
    then: '"Close," says the raven. "But longer, and with a point on the end."'
  - on: [play willow pipe, blow willow pipe, use willow pipe, play willow pipe for Old Frost, play willow pipe to Old Frost, play tune, play lullaby, use willow pipe on Old Frost]
    when: {at: Frost's Hall, has: willow pipe, not_done: frost asleep}
    then:
      say: At the first note he blinks. At the second he nods. The third he never hears.
      set: frost asleep
      score: 1
    else: This is not the moment for music. It wants a pipe in your hand and someone who cannot sleep.
  - on: [search beard, comb beard, search Old Frost, cut beard with shears]
    when: {done: frost asleep, not_done: key found}
    then:
      say: You go in up to the elbow. A mitten, a sleigh bell, and there! You draw out a silver key.
      give: silver key
      set: key found
      score: 1
    else:
      - {when: {done: key found}, text: Let sleeping beards lie.}
      - '"Hands off," says Old Frost, who is very much awake.'
  - on: [unlock silver cage, open silver cage, unlock silver cage with silver key, use silver key on silver cage, free lark, release lark]
    when: {has: silver key}
    then: {say: The little door swings open., win: true}
    else: The cage is locked. Frost is the sort who would keep the key about him.
  - on: [talk to grandmother, ask grandmother about anything, wake grandmother]
    then: '"Coat on," she mumbles, "and take the shears."'
  - on: [talk to apple tree, ask apple tree about anything]
    then:
      say:
        - {when: {done: tree eased}, text: '"Run along, child, while there is light."'}
        - '"One good shake, child. It is all I ask."'
  - on: [talk to hare, ask hare about anything]
    then: '"Cut the snare, sister, and I will not forget it."'
  - on: [talk to goat, ask goat about anything]
    then:
      say:
        - {when: {done: goat fed}, text: He is remembering the apple and does not wish to be disturbed.}
        - '"I dream of apples," says the goat.'
  - on: [talk to raven, ask raven about anything]
    then: '"Root in the air, hangs from the eaves, weeps in the sun. I give no hints."'
  - on: [talk to Old Frost, ask Old Frost about anything]
    then:
      say:
        - {when: {done: frost asleep}, text: He snores.}
        - '"The lark stays. She kept me awake. Oh, for a lullaby!"'
endings:
  won: >-
    Up went the lark through a hole in the roof, and she sang, and every gutter in the world began
    to run. Anka walked home in the mud with the coat over her arm. And if it has not snowed
    since, it is spring there still.
