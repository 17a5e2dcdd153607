title: Last Load
intro: >-
  It's ten at night, the interview is at nine tomorrow, and your one good shirt has most of a
  burrito on it. You have no change and no soap. You have been in this city for eleven days and
  have so far spoken to a landlord.
start: Laundromat
goal: Get the shirt washed, dried and ironed
carrying: [shirt, five-dollar bill]
rooms:
  Laundromat:
    description: >-
      Warm, bright, humming. One washer isn't wearing an out-of-order bag, and there's a sign
      above it. A change machine leans by the door. The dryers are in the back, to the north, and
      the street is south.
    items: [washer, change machine, sign]
    scenery:
      television: A cooking show with the sound off. Someone is about to be sent home.
      chairs: Orange, bolted together, shaped for some other species.
    passages: {north: Dryer Room, south: Street}
  Dryer Room:
    description: >-
      It smells like hot cotton. The big dryer has a lint trap sticking out of it a little. A
      folding table runs along the wall. There's a sort of closet to the east.
    items: [dryer]
    scenery:
      lint trap:
        - {when: {done: lint cleared}, text: Clean. You feel like a good citizen.}
        - Packed solid. It needs emptying, and has since about March.
      table: Somebody has scratched DENISE WAS RIGHT into it.
    passages: {east: Ironing Nook}
  Ironing Nook:
    description: >-
      Barely a room. An ironing board, an iron on a chain like a bank pen, and a corkboard full of
      other people's lives.
    items: [iron]
    scenery:
      ironing board: Scorched in the shape of several irons.
      corkboard: Bass player wanted. Futon, free. Have you seen this parrot.
  Street:
    description: >-
      It has just stopped raining and all the lights are doubled. The laundromat is north. The
      corner store to the east is shut, but someone is sitting on its stoop.
    scenery:
      lights: Red, green, and the blue of somebody's TV.
    passages: {east: Stoop}
  Stoop:
    description: >-
      Three steps and a rolled-down shutter. A basket of folded laundry sits on the top step,
      getting some air.
    scenery:
      basket: Folded like a department store. There's a jug of detergent in it.
      shutter: Closed at nine-thirty. You checked twice.
characters:
  Mrs. Okafor:
    room: Stoop
    aliases: [woman, okafor, lady, her]
    description: She is waiting for her ride and frowning at one yellow sock.
    persona: A retired nurse, brisk and warm, who does her laundry every Tuesday and has lost a yellow sock.
    topics:
      sock:
        words: [socks, yellow]
        lines:
          - {say: Together again. My granddaughter knitted those., when: {done: sock returned}}
          - I came with two. That dryer pulls them into the lint trap, I am sure of it, but I can't bend.
      soap:
        words: [detergent, jug, borrow]
        lines:
          - {say: Pour it in the washer. All of it. I have seen the shirt., when: {done: sock returned}}
          - Bring me my other sock and you can have all the soap you like.
      interview:
        words: [job, shirt]
        lines: [Arrive early and ask them a question. They love that.]
    lines:
      - {say: 'Go on, that shirt will not wash itself.', when: {done: sock returned}}
      - You look like a person with no soap. I am a person with one sock. Try the dryer for me, and we'll talk.
items:
  shirt:
    description:
      - {when: {done: dried}, text: "Clean, dry, and as wrinkled as a walnut. It needs ironing."}
      - {when: {done: washed}, text: Clean and sopping.}
      - Pale blue, except for the salsa.
  five-dollar bill:
    aliases: [money, dollar, five, cash]
    description:
      - {when: {done: bill flat}, text: Almost crisp.}
      - It's been balled up in your jeans all week. It could use smoothing out.
  quarters: {aliases: [coins, quarter, coin], description: Enough for a wash and a dry.}
  yellow sock: {description: Hand-knitted. Somebody would miss this.}
  soap: {aliases: [detergent], description: A capful of the good kind.}
  washer:
    container: true
    open: true
    openable: false
    aliases: [washing machine]
    description: A top-loader older than you. The sign tells you how it likes things done.
  change machine: {fixed: true, aliases: [changer], description: 'INSERT BILL. Below that, in marker: "flat ones only."'}
  sign:
    fixed: true
    description: &sign "1. Clothes in washer. 2. Soap in washer. 3. Quarters in washer. 4. Start washer. Dryer is free after 10 but WILL NOT START with a full lint trap."
    text: *sign
  dryer: {container: true, open: true, openable: false, description: "Big enough to live in, and you've seen the rents. Put things in and start it."}
  iron: {fixed: true, description: Already hot. It may never have been off.}
rules:
  - on: [smooth five-dollar bill, flatten five-dollar bill, straighten five-dollar bill, unfold five-dollar bill, rub five-dollar bill, iron five-dollar bill, use iron on five-dollar bill]
    when: {not_done: bill flat}
    then: {say: You work on it until Lincoln looks rested., set: bill flat, score: 1}
    else: That's as flat as it gets.
  - on: [put five-dollar bill in change machine, insert five-dollar bill, use change machine, use five-dollar bill on change machine]
    when: {at: Laundromat, has: five-dollar bill, done: bill flat}
    then: {say: It thinks. Then it pays out like Las Vegas., consume: five-dollar bill, give: quarters, score: 1}
    else: The change machine only takes a flat bill. It sticks a crumpled one back out like a tongue.
  - on: [empty lint trap, clean lint trap, search lint trap, open lint trap, pull lint trap, search dryer]
    when: {not_done: lint cleared}
    then:
      say: You peel off a whole gray sweater's worth of lint. Behind it is a yellow sock.
      give: yellow sock
      set: lint cleared
      score: 1
    else: Nothing else in there.
  - on: [give yellow sock to Mrs. Okafor, show yellow sock to Mrs. Okafor]
    when: {has: yellow sock}
    then:
      say: '"There he is!" She measures you out a capful of soap, and asks your name, and repeats it correctly.'
      consume: yellow sock
      give: soap
      set: sock returned
      score: 1
  - on: [put soap in washer, pour soap into washer, add soap, use soap, use soap on shirt]
    when: {at: Laundromat, has: soap}
    then: {say: In it goes. It smells like a mountain., consume: soap, set: soaped}
    else: You need to be at the washer with some soap.
  - on: [put quarters in washer, insert quarters, use quarters, pay washer]
    when: {at: Laundromat, has: quarters}
    then: {say: "Clink, clink, clink. The washer's little light comes on.", consume: quarters, set: paid}
    else: You need to be at the washer with some quarters.
  - on: [start washer, turn on washer, run washer, use washer, wash shirt]
    when: {in: {shirt: washer}, done: [soaped, paid], not_done: washed}
    then:
      say: You watch the cooking show. The right person goes home. When the washer shudders to a stop, the shirt inside is clean and very wet.
      set: washed
      score: 2
    else:
      - {when: {done: washed}, text: It's clean. Now it needs the dryer.}
      - {when: {not_in: {shirt: washer}}, text: The shirt isn't in the washer yet.}
      - {when: {not_done: soaped}, text: "Without soap you'd just be giving the salsa a bath."}
      - It wants its quarters first.
  - on: [start dryer, turn on dryer, run dryer, use dryer, dry shirt]
    when: {in: {shirt: dryer}, done: [washed, lint cleared], not_done: dried}
    then: {say: "Round and round, one shirt, waving. It lands in the bottom warm and badly wrinkled.", set: dried, score: 1}
    else:
      - {when: {done: dried}, text: It's dry. All that's left is the iron.}
      - {when: {not_done: washed}, text: Wash the shirt first or that stain is forever.}
      - The shirt has to be in the dryer.
  - on: [iron shirt, use iron on shirt, press shirt, use iron, put shirt on ironing board]
    when: {at: Ironing Nook, has: shirt, done: dried}
    then: {say: "Collar, cuffs, sleeves, body, like your dad showed you.", win: true}
    else: You need the shirt washed, dried, and with you at the ironing board.
  - on: wear shirt
    then: Not until tomorrow. You know what you're like.
endings:
  won: >-
    You carry it home on a wire hanger, held up like a lantern. A car slows down and a window
    opens. "Nine o'clock!" calls Mrs. Okafor. "Tell me on Tuesday!" So that's two people.
