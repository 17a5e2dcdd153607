title: The Blue Heron Job
intro: >-
  Lazlo Crane took the Blue Heron off a widow for forty dollars and a sad face. It's worth ninety
  thousand. Tonight he's throwing a party to show people the door it's behind. The widow can't
  pay you, so this one's for the exercise. In, upstairs, bird, back to the alley.
start: Alley
goal: {text: Lift the Blue Heron and get it back to the alley, has: Blue Heron, at: Alley}
rooms:
  Alley:
    description: >-
      Rain, trash cans, and your own car pointed at the street. The caterer left his van
      unlocked. The staff entrance is north, with two hundred pounds of doorman in it.
    items: [van]
    scenery:
      doorman: He doesn't look at faces. He looks at jackets.
      trash cans: Oyster shells. Crane is doing it right.
      car: Full tank. You've been in the business a while.
    exits:
      north:
        to: Kitchen
        back: south
        when: {wearing: white jacket}
        else: '"Staff only," says the doorman. "Staff wear white."'
  Kitchen:
    description: >-
      Six cooks, all yelling. Nobody has time to wonder who you are. A duty sheet is taped to the
      icebox. The party is north. Steps go down to the basement.
    items: [duty sheet, champagne, steak]
    scenery:
      cooks: They have knives and a deadline. Leave them be.
      icebox: Bigger than your apartment, and warmer.
    passages: {north: Ballroom, down: Basement}
  Basement:
    description: >-
      Pipes, coal dust, a furnace. On the wall is a gray panel with three switches: a red switch,
      a green switch and a black switch. The electrician left a tag.
    items: [red switch, green switch, black switch, tag]
    scenery:
      furnace: It's the only thing in the house that works for a living.
      panel: Three switches and a tag. Read the tag.
      pipes: They knock. Nobody answers.
  Ballroom:
    description:
      - when: {done: guard drunk}
        text: >-
          The band is murdering a rumba. The guard has found a potted palm to tell his troubles
          to, and the stairs up are all yours. The kitchen is south.
      - >-
        Two hundred of Crane's closest creditors, and a band. A guard stands at the stairs up,
        watching every glass that goes by like it was the last train home. The kitchen is south.
    items: [guard]
    scenery:
      band: Five men who'd rather be playing cards.
      palm: A good listener.
    exits:
      up:
        to: Landing
        back: down
        when: {done: guard drunk}
        else: '"Nobody goes up," the guard says. His voice is dry. "Five hours, and who brings me a drink?"'
  Landing:
    description:
      - when: {done: dog fed}
        text: Deep carpet. The study is west, the gallery east. The Doberman is busy.
      - >-
        Deep carpet. The study is west. The gallery is east, and a Doberman is lying across the
        way with his ribs showing.
    items: [Doberman]
    scenery:
      carpet: You could lose a shoe in it.
    passages:
      west: Study
      east: {to: Gallery, when: {done: dog fed}, else: The Doberman shows you his teeth. He looks like he missed dinner.}
  Study:
    description: >-
      Books by the yard, never opened. A desk with a blotter on it, one corner curled from being
      lifted a lot. Over the mantel, a portrait of the owner.
    scenery:
      blotter: Green. That corner gets lifted every day. Men with bad memories keep things under blotters.
      desk: No drawers. Just the blotter.
      books: The spines are real.
      portrait: The painter gave him a chin. That must have been extra.
  Gallery:
    description:
      - when: {done: beams off}
        text: A long bare room with a safe at the end. The electric eyes along the wall are dark.
      - >-
        A long bare room with a safe at the end. Electric eyes run along the wall, and their beams
        cross in front of the safe. The wiring heads for the basement.
    items: [safe]
    scenery:
      electric eyes: You don't beat these. You cut their power.
      beams: Break one and you'll meet the whole precinct.
      keypad: Four digits. Type them and see.
items:
  van: {contains: [white jacket], aliases: [truck], description: "Marchetti Catering. The back doors are shut, not locked."}
  white jacket: {wearable: true, aliases: [uniform, coat], description: A waiter's. Put it on and you're furniture.}
  duty sheet:
    fixed: true
    aliases: [note, list]
    description: &sheet '"1. NO liquor for the guard, he has no head for it. 2. Somebody feed the dog. 3. Stay out of the study."'
    text: *sheet
  champagne: {aliases: [bottle, drink, wine], description: "A full bottle, cold, cork out."}
  steak: {aliases: [meat], description: Two pounds of sirloin. Raw.}
  tag:
    fixed: true
    description: &tag '"Red - ballroom. Green - gallery alarm. Black - icebox. Pull to cut power."'
    text: *tag
  red switch: {scenery: true, description: A knife switch with a red handle.}
  green switch: {scenery: true, description: A knife switch with a green handle.}
  black switch: {scenery: true, description: A knife switch with a black handle.}
  guard: {scenery: true, description: A thirsty man in a rented suit.}
  Doberman: {scenery: true, aliases: [dog], description: Crane's cheap with everybody.}
  index card:
    aliases: [paper]
    description: &card '"Safe: 7305. Do not write this down."'
    text: *card
  safe: {contains: [Blue Heron], locked: true, description: "A new model, with a keypad. Type four digits and it's your friend."}
  Blue Heron: {aliases: [bird, statue], description: Nine inches of sapphire glass and gold. It looks homesick.}
rules:
  - after: wear white jacket
    once: true
    then: {say: Tight in the shoulders. You just turned invisible., score: 1}
  - on: [give champagne to guard, pour champagne for guard, use champagne on guard, serve guard]
    when: {has: champagne}
    then:
      say: '"One," he says. Four minutes later the bottle is dead and he is off explaining his marriage to a palm.'
      consume: champagne
      set: guard drunk
      score: 1
    else: You've got nothing to pour. Try the kitchen.
  - on: drink champagne
    then: Not on the job.
  - on: eat steak
    then: You like yours cooked. Somebody upstairs is less particular.
  - on: [give steak to Doberman, feed Doberman, throw steak to Doberman, throw steak at Doberman, feed steak to Doberman, use steak on Doberman]
    when: {has: steak}
    then:
      say: He takes the steak into a corner and resigns.
      consume: steak
      set: dog fed
      score: 1
    else: All you've got to feed him is your hand.
  - on: [pull green switch, flip green switch, turn off green switch, push green switch, throw green switch, use green switch]
    when: {not_done: beams off}
    then: {say: "A fat spark. Two floors up, something quits humming.", set: beams off, score: 2}
    else: It's off. Leave it off.
  - on: [pull red switch, flip red switch, turn off red switch, pull black switch, flip black switch, turn off black switch]
    then: That one would bring company down here. You take your hand away and think about the tag.
  - on: [look under blotter, move blotter, take blotter, search desk]
    when: {not_done: card found}
    then:
      say: 'An index card, and you pocket it. It says: "Safe: 7305. Do not write this down."'
      give: index card
      set: card found
      score: 1
    else: Just desk.
  - on: [type 7305, enter 7305, dial 7305, type 7305 on keypad]
    when: {at: Gallery, done: beams off, not_done: safe cracked}
    then:
      say: The bolts slide back and the door drifts open. The Blue Heron is standing inside on one leg.
      unlock: safe
      open: safe
      set: safe cracked
      score: 1
    else:
      - {when: {done: safe cracked}, text: You already did that.}
      - {when: {at: Gallery}, text: Not through those beams. Cut the power first.}
      - Nice number. Save it for the safe.
  - on: type anything
    when: {at: Gallery, done: beams off}
    then: The safe thinks it over and stays the way it is.
  - on: [talk to doorman, ask doorman about anything]
    then: '"White jacket, you go in. No white jacket, you get wet."'
  - on: [talk to guard, ask guard about anything]
    then:
      say:
        - {when: {done: guard drunk}, text: He's with the palm.}
        - '"All that champagne," he says, "and none of it stops here."'
  - on: [talk to cooks, ask cooks about anything]
    then: '"Read the sheet!"'
endings:
  won: >-
    The doorman holds the door for you. By two the Heron is back on the widow's piano, between the
    wedding picture and the fern. You mail Crane forty dollars. You're no thief.
