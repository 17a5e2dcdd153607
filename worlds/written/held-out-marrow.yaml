title: The Marrow Affair
intro: >-
  At ten past two on the day of the Little Dunning Show, Mr. Pugh's marrow, forty-one pounds and
  the certain winner, was found to be missing from the produce tent. The constable is judging the
  dogs. It falls, as these things always do, to you, Miss Ansty.
start: Village Green
goal: Gather the evidence, find the marrow and accuse the thief
rooms:
  Village Green:
    description: >-
      Bunting, wasps and a silver band. The produce tent is north and the tea tent east. Church
      Lane runs west. The Major is here, and so is the Vicar, each being nice to the other.
    scenery:
      bunting: Left over from the Coronation, though opinions differ as to which.
      band: They have been playing the same selection since noon.
    passages: {north: Produce Tent, east: Tea Tent, west: Church Lane}
  Produce Tent:
    description: >-
      Onions lie in state on every side. On the top table is a long dent where the marrow was. The
      straw below has been badly trampled, and might repay a search.
    scenery:
      straw:
        - {when: {done: clue one}, text: It has told you all it knows.}
        - Someone knelt here to lift a weight. Things drop from people when they kneel.
      onions: Mrs. Lacey's have been varnished, but that is another case.
      dent: Nearly a yard long. Poor Mr. Pugh.
  Tea Tent:
    description: An urn, a trestle, and a plate of rock cakes from which no one has yet recovered. The green is west.
    items: [rock cake]
    scenery:
      urn: It belongs to the Women's Institute and is known as Gerald.
  Church Lane:
    description: >-
      The track of a heavily laden wheelbarrow wobbles along the lane and stops at the door of the
      old potting shed, to the north. A flowerpot stands upside down by the step. The green is east.
    items: [flowerpot]
    scenery:
      track: Deep. About forty-one pounds deep.
    passages:
      north: {to: Potting Shed, door: shed door}
  Potting Shed:
    description:
      - {when: {done: clue three}, text: "Cobwebs, twine, and Mr. Pugh's marrow, quite unharmed, in a wheelbarrow."}
      - Cobwebs and twine. In the middle stands a wheelbarrow, with a tarpaulin drawn over something long and still.
    items: [tarpaulin]
    scenery:
      wheelbarrow: Parish property. Anyone might borrow it.
characters:
  Major:
    room: Village Green
    description: He has come second with his marrow for six years. His blazer has all its brass buttons.
    persona: A peppery retired major, innocent, who knows how it looks.
    topics:
      marrow: {words: [theft, alibi, pugh], lines: ["I know how it looks, madam. I was having tea from one until two. Ask Mrs. Lacey."]}
      button: {lines: ["Black cloth? Not mine. Wouldn't be seen dead. Ask Mrs. Lacey, she does the mending for half the parish."]}
    lines: [Shocking business. Shocking.]
  Vicar:
    room: Village Green
    aliases: [reverend]
    description: He keeps one hand pressed to the front of his cassock, and stoops as if his back hurt.
    persona: A mild, flustered vicar who hid the marrow and will not admit it until he is accused with proof.
    topics:
      marrow: {words: [theft, alibi, pugh], lines: ["Was it a large one? I scarcely noticed. I was, ah, meditating."]}
      button: {lines: ["Dear me, is that the time?"]}
    lines: [We have been so fortunate in the weather.]
  Mrs. Lacey:
    room: Tea Tent
    aliases: [lacey, woman]
    description: She does the teas and the village's mending, and would know any button in the parish if you showed it to her.
    persona: A comfortable gossip who runs the tea tent and takes in sewing.
    topics:
      button: {lines: ["I'd have to see it, dear. Show it to me."]}
      major: {words: [alibi], lines: ["Sat right there from one till two, complaining. It wasn't him, more's the pity."]}
      marrow: {words: [theft, pugh], lines: [I heard a barrow go squeaking off toward Church Lane.]}
    lines: ["If you find anything, dear, you show it to me."]
items:
  flowerpot:
    scenery: true
    aliases: [pot, flower pot]
    description: In Little Dunning there is only one reason for turning a flowerpot upside down. One looks under it.
  tarpaulin:
    scenery: true
    aliases: [tarp, cover]
    description: You have read enough novels to know that somebody has to lift it.
  black button: {description: "Small, and covered in black cloth. Someone who sews might place it."}
  rock cake: {description: Well named.}
  shed key: {description: 'Rusty, but lately oiled.'}
  shed door: {needs: shed key, description: "Locked, which it never is."}
  sermon:
    aliases: [paper, page]
    description: A page of small, neat writing, tucked under the marrow.
    text: '"Harvest Festival. Text: the last shall be first. (Dear old Major. Six years! If only, just once...)"'
rules:
  - on: [search straw, move straw, look in straw]
    when: {not_done: clue one}
    then: {say: You poke about with your umbrella and turn up a black button. It goes into your glove., give: black button, set: clue one, score: 1}
    else: Only straw.
  - on: [show black button to Mrs. Lacey, give black button to Mrs. Lacey]
    when: {has: black button}
    then:
      say: '"That''s off a cassock," says Mrs. Lacey. "Thirty-nine of them, and I sewed on every one." Then she hears what she has said, and sits down.'
      set: clue two
      score: 2
  - on: [look under flowerpot, move flowerpot, take flowerpot, turn flowerpot]
    when: {not_done: key found}
    then: {say: "Two woodlice and the shed key. You take the key.", give: shed key, set: key found, score: 1}
    else: The woodlice would like to be left alone.
  - on: [lift tarpaulin, remove tarpaulin, pull tarpaulin, move tarpaulin, take tarpaulin, search wheelbarrow]
    when: {not_done: clue three}
    then: {say: "The marrow! Somebody has put a hassock under its head. Beside it is a page of a sermon, which you pick up.", give: sermon, set: clue three, score: 2}
    else: You have seen what there is to see.
  - after: read sermon
    once: true
    then: {say: So that was why., score: 1}
  - on: eat rock cake
    then: You are seventy-four and the teeth are your own. No.
  - on: [accuse Vicar, arrest Vicar, confront Vicar, blame Vicar]
    when: {done: [clue two, clue three]}
    then: {say: '"I think, Vicar," you say quietly, "that you have lost a button."', win: true}
    else:
      - {when: {not_done: clue three}, text: One cannot accuse anybody until one has found the marrow.}
      - You have the marrow, but nothing from the scene that a witness has identified. Try the produce tent, and then Mrs. Lacey.
  - on: [accuse Major, arrest Major, confront Major, accuse Mrs. Lacey, arrest Mrs. Lacey]
    then: It would be a pleasure, but the facts do not support it.
endings:
  won: >-
    He had only wanted the Major to win once. The marrow is discovered, by a miracle, behind the
    harmonium, five minutes before the judging, and you say nothing to anybody. It is then
    disqualified for being a pumpkin.
