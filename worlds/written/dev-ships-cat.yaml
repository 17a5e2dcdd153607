title: The Ship's Cat
intro: >-
  You are the most important person aboard the brig Patience. The others haul on ropes. It has
  come to your attention that there is a Rat in the hold, and that the Captain has been heard to
  wonder aloud what you are for. Very well. He shall be shown. (You have one mouth, and can carry
  one thing in it.)
start: Deck
goal: Catch the Rat and present it to the Captain
carry_limit: 1
rooms:
  Deck:
    description: >-
      Your deck. It has been made wet again. The galley is north, and the Captain's cabin south.
      The rigging goes up. The hatch that leads down has the ship's boy sitting beside it, idle.
    items: [boy, cabin door]
    scenery:
      hatch:
        - {when: {done: hatch open}, text: "Open, as it always should have been."}
        - Heavy. Opening things is what the boy is for. One meows, and he does it.
      rigging: A very large scratching post.
      sea: You do not acknowledge it.
    passages:
      north: Galley
      up: Masthead
      south:
        to: Cabin
        when: {done: door open}
        else: The cabin door is shut. Shut! They generally open it if you scratch it.
      down:
        to: Hold
        when: {done: hatch open}
        else: The hatch is closed. A good loud meow would set the boy to work.
  Masthead:
    description:
      - when: {done: gull gone}
        text: From here you can see the whole world, and it is mostly a mistake. The nest is now yours.
      - >-
        From here you can see the whole world, and it is mostly a mistake. A gull has built a nest of
        stolen things and is standing in it, being bigger than you. Gulls cannot abide a hiss.
    items: [gull]
    scenery:
      nest: String, seaweed, and whatever the gull has stolen lately.
  Galley:
    description:
      - when: {done: cheese down}
        text: The cook sleeps on. The shelf looks much better empty.
      - >-
        The cook is asleep against the warm stove, in your place. On a high shelf a whole cheese
        sits very near the edge. It would take only the smallest push.
    items: [cheese, crumb]
    scenery:
      cook: A good man, though he counts the sardines.
      stove: Later.
      shelf: Things are put on it so that you can push them off.
  Hold:
    description:
      - when: {done: caught}
        text: Barrels, bilge, and a deep and satisfying quiet.
      - when: {done: baited}
        text: The Rat has come right out of its hole and is busy with the crumb, its back to you. Now. Pounce.
      - >-
        Dark, to other people. Between two barrels is a hole, and in the hole are whiskers. It will
        not come out for nothing. Something tasty would have to be left here.
    items: [Rat]
    scenery:
      hole: Too small for you. You have tried, and it is not spoken of.
      barrels: Salt pork, sealed by someone with a suspicious nature.
  Cabin:
    description:
      - when: {done: ring back}
        text: The Captain is at his charts, admiring his ring. There is a cushion, which is yours.
      - >-
        The Captain is at his table, turning over charts and muttering that he cannot find his gold
        ring, and that he will look at nothing and nobody until he does. There is a cushion, which is yours.
    items: [Captain]
    scenery:
      charts: Good to sit on when he is reading them.
      cushion: Work first.
items:
  boy: {scenery: true, description: Nearly trained. He responds to a meow.}
  cabin door: {scenery: true, description: The bottom of it bears the marks of your earlier requests.}
  gull: {scenery: true, aliases: [bird], description: All beak and opinions. One hiss would do it.}
  gold ring: {description: It tastes of Captain.}
  cheese: {scenery: true, description: Too big to carry. Just the right size to fall.}
  crumb: {hidden: true, aliases: [bait, piece], description: "A fat crumb of cheese, such as a Rat might admire."}
  Rat:
    description:
      - {when: {done: caught}, text: Your finest work.}
      - Insolent.
  Captain: {scenery: true, description: Your second in command.}
rules:
  - on: [meow, miaow, mew, meow at boy, say meow, talk to boy]
    when: {at: Deck, not_done: hatch open}
    then: {say: '"Want to go down, puss?" He heaves the hatch open. You wait a little, so that he does not get ideas.', set: hatch open, score: 1}
    else: Beautifully put. Nothing comes of it.
  - on: [open hatch, open cabin door]
    then: With what? You have staff for this. Meow at boys; scratch at doors.
  - on: [scratch cabin door, claw cabin door, scratch at cabin door]
    when: {not_done: door open}
    then: {say: '"Oh, for the love of..." The door opens, and is wedged.', set: door open, score: 1}
    else: It is open, but one likes to keep in practice.
  - on: [hiss, hiss at gull, scare gull]
    when: {at: Masthead, not_done: gull gone}
    then:
      say: You become twice your size and make the Noise. The gull remembers an appointment. In the nest lies a gold ring.
      consume: gull
      move: {gold ring: Masthead}
      set: gull gone
      score: 1
    else: You hiss. Let that be a lesson to things in general.
  - on: [attack gull, catch gull, pounce on gull, search nest]
    when: {not_done: gull gone}
    then: That beak is the length of your leg. This calls for a hiss.
  - on: [push cheese, knock cheese, hit cheese, paw cheese, knock cheese off shelf, push cheese off shelf, nudge cheese]
    then:
      say: You look the sleeping cook in the face and push. The cheese hits the floor and rolls out of your life, leaving one fat crumb.
      consume: cheese
      reveal: crumb
      set: cheese down
      score: 1
  - on: eat crumb
    then: It is not for eating. It is strategy.
  - on: [drop crumb, put crumb in hole, give crumb to Rat, put crumb by hole, use crumb on hole]
    when: {at: Hold, has: crumb}
    then: {say: "You set it down and become a shadow. Out comes a nose, and then the entire Rat. It turns its back. Time to pounce.", consume: crumb, set: baited, score: 1}
  - on: [pounce, pounce on Rat, jump on Rat, catch Rat, attack Rat, kill Rat, bite Rat, take Rat]
    when: {at: Hold, done: baited, not_done: caught}
    then: {say: The wiggle. The leap. It is over very quickly and you were magnificent., give: Rat, set: caught, score: 1}
  - on: [pounce on Rat, jump on Rat, catch Rat, attack Rat, kill Rat, bite Rat, take Rat]
    when: {not_done: caught}
    then: It is in its hole, laughing. It must be tempted out.
  - on: eat Rat
    then: And who would believe you?
  - on: [give gold ring to Captain, show gold ring to Captain, drop gold ring]
    when: {at: Cabin, has: gold ring}
    then: {say: '"My ring! Where the devil..." He looks at you properly for the first time in days. He is ready for the Rat.', consume: gold ring, set: ring back, score: 1}
  - on: [talk to Captain, ask Captain about anything]
    then:
      say:
        - {when: {done: ring back}, text: '"Good puss. Now if you could only catch a rat."'}
        - '"Not now, cat. I had it on deck, and then that gull came down..."'
  - on: drop Rat
    when: {at: Cabin, has: Rat, done: ring back}
    then: {say: You lay it tenderly on his foot., win: true}
  - on: [give Rat to Captain, show Rat to Captain, put Rat on charts]
    when: {at: Cabin, has: Rat, done: ring back}
    then: {say: "You lay it on the chart, just off Portugal.", win: true}
    else: He will not even look up. He is fretting about his ring, which he last saw on deck, shortly before a gull.
endings:
  won: >-
    The Captain makes a high noise and stands on his chair, which is how they show respect. That
    night there is a sardine. You had, of course, never been worried.
