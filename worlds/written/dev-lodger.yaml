title: The Lodger in Number Four
intro: >-
  I had been but a week in possession of my late aunt's boarding-house when I understood why the
  rooms were so cheap. Every night, at the same hour, somebody in Number Four walked up and down,
  and sighed, and appeared to be looking for something; and Number Four had been shut up these
  thirty years. On the eighth night I put on my dressing-gown and resolved to be of use to him.
start: Hall
goal: Discover what the lodger wants, and let him rest
rooms:
  Hall:
    description: >-
      The gas had been turned off at the main, and what light there was came from the street. The
      register lay open on its stand. The parlour was to the west and the kitchen to the north;
      the stairs went up into a darkness that I did not care for.
    items: [register, candle]
    scenery:
      barometer: It had pointed to Change since the old Queen's time.
      stairs: Fourteen of them, each with its own voice.
    passages:
      west: Parlour
      north: Kitchen
      up: {to: Landing, when: {has: candle, lit: candle}, else: "I am not a fanciful man, but I was not going up there without a lighted candle in my hand."}
  Kitchen:
    description: >-
      The range was cold and the black-beetles had the floor. My aunt's dresser filled one wall,
      and had a single drawer, in which she kept whatever she thought servants would waste.
    items: [drawer]
    scenery:
      range: It had not been warm since the funeral.
      dresser: Willow-pattern above, and the drawer below.
      beetles: They took no notice of me, having been there longer.
  Parlour:
    description: >-
      Everything here wore a cover, even the piano. Over the chimney-piece hung the portrait of my
      aunt, a little crooked, as though it had been often moved and hastily put back.
    items: [portrait]
    scenery:
      piano: It was kept for standing photographs upon.
  Landing:
    description: >-
      My candle showed me a strip of drugget and a tall clock, stopped. The door of Number Four was
      to the east, and my aunt's own bedroom to the west. The footsteps had ceased; I had the
      impression that he was listening too.
    items: [clock]
    scenery:
      drugget: It was worn through in front of Number Four, by someone who had often stood there and not knocked.
    passages:
      west: Aunt's Bedroom
      east: {to: Number Four, door: numbered door}
  Aunt's Bedroom:
    description: >-
      Camphor, and a narrow bed made with great severity. The pillow alone was out of order, and
      lay higher at one end than the other. Her diary was on the night-table.
    items: [diary]
    scenery:
      pillow: Something flat had been slept upon for a great many years, and was under it still.
      bed: It did not invite.
  Number Four:
    description:
      - when: {done: clock going}
        text: >-
          The cold was extraordinary. By the window stood the lodger, a young man in a travelling
          coat, through whom I could see the pattern of the paper. "Has the post come?" said he.
      - >-
        An iron bedstead, a strapped trunk, and nobody. On the window-pane a finger had written in
        the damp: I CANNOT COME UNTIL THE CLOCK STRIKES.
    scenery:
      trunk: It was labelled for Valparaiso, and had never gone.
      window: The writing was on the inside.
    items: [lodger]
items:
  portrait:
    scenery: true
    aliases: [painting, picture, frame]
    description: She had been handsome, and had not forgiven it. The frame stood out from the wall, as if there were something behind it.
  register:
    fixed: true
    aliases: [book]
    description: &reg >-
      "No. 4, Mr. Edwin Vane. Died of a fever, waiting on a letter." Beneath, in my aunt's hand:
      "Room locked. I have put the key behind me, where I need not look at it."
    text: *reg
  candle: {lit: false, description: "A bedroom candle in a tin stick, wanting only a match."}
  drawer: {contains: [matches], description: It was shut but not locked.}
  matches: {aliases: [match, matchbox], description: "She had written the number on the box: nineteen."}
  iron key: {description: It had a bone label marked 4.}
  numbered door: {needs: iron key, description: "A brass 4, and a keyhole from which there came a steady draught."}
  clock:
    fixed: true
    description:
      - {when: {done: clock going}, text: It was going like a heart.}
      - It had been stopped at one minute to twelve. The winder was in its place, and it needed only to be wound.
  diary:
    description: &diary >-
      "He asked me to go with him, and I wrote my answer, and was too proud to take it across the
      landing. Then it was too late. I sleep on it still."
    text: *diary
  letter:
    aliases: [envelope]
    description: It was addressed to Mr. Vane, and had never been opened.
    text: It was not addressed to me, and I hope I know how to behave.
  lodger: {scenery: true, hidden: true, aliases: [ghost, vane, edwin, man], description: He could not have been above five-and-twenty. He was looking at my hands.}
rules:
  - on: [light candle, light candle with matches, use matches on candle, strike matches, use matches]
    when: {has: [matches, candle], unlit: candle}
    then: {say: "The flame stood up, and leaned, I noticed, toward the stairs.", light: candle, score: 1}
    else:
      - {when: {lit: candle}, text: It was burning already.}
      - I needed both the candle and a match; my aunt had kept the latter in the kitchen.
  - on: [look behind portrait, move portrait, search portrait, straighten portrait, take portrait]
    when: {not_done: key found}
    then: {say: "Behind my aunt, upon a nail, hung an iron key. I took it, and begged her pardon.", give: iron key, set: key found, score: 1}
    else: I had disturbed her enough.
  - on: [look under pillow, move pillow, take pillow, search bed]
    when: {not_done: letter found}
    then: {say: "It was a letter, sealed, and worn as soft as linen. I took it up.", give: letter, set: letter found, score: 2}
    else: There was nothing more.
  - on: open letter
    then: It was not addressed to me, and I hope I know how to behave.
  - on: [wind clock, start clock, fix clock, turn clock]
    when: {not_done: clock going}
    then:
      say: It cleared its throat, went for one minute, and struck twelve. In Number Four a board creaked.
      set: clock going
      reveal: lodger
      score: 1
    else: It was fully wound.
  - on: entering Number Four
    once: true
    then: {say: My candle burned blue., score: 1}
  - on: [talk to lodger, ask lodger about anything]
    then: '"Miss Harriet was to write," said he, very civilly. "I can''t well leave until I have had her letter."'
  - on: [give letter to lodger, show letter to lodger, deliver letter]
    when: {at: Number Four, has: letter, done: clock going}
    then: {say: "I held it out, and it was taken.", win: true}
    else: There was nobody yet to receive it.
endings:
  won: >-
    It was a very short letter; I think it was one word. He read it several times. Then he looked
    past me at the door, and took off his hat, and I smelt camphor, and had the delicacy to examine
    the wallpaper. When I turned round the trunk was gone. I have since been able to raise the rents.
