title: Trousers at Eleven
intro: >-
  I don't know if you have ever woken at the Hotel Splendide on the morning of a pal's wedding, at
  which you are billed to appear as best man, and found yourself short of one (1) ring and one (1)
  pair of trousers. It takes a fellow right in the midriff. I had a dim memory of having put both
  somewhere tremendously safe.
start: Bedroom
goal: {text: "Get to the chapel, with the ring, in trousers", at: Chapel}
rooms:
  Bedroom:
    description: >-
      The place looked as though it had been stirred with a spoon. There was a bed, a wardrobe,
      and a bell-rope for summoning the help. The bathroom lay east and the corridor north.
    items: [wardrobe]
    scenery:
      bell-rope: One pulls it, and somebody who knows things appears.
      bed: I had apparently slept across it.
    passages:
      east: Bathroom
      north:
        to: Corridor
        when: {done: decent}
        else: Not in my shirt-tails. There are bishops in this hotel. I needed to put something on, if only a dressing gown.
  Bathroom:
    description: >-
      Somebody had put a lobster in the bath, and I feared I knew who. It sat at the deep end
      beside a long-handled loofah, and on its left claw, dash it, something twinkled.
    items: [lobster]
    scenery:
      bath: Four inches of cold water and a sprig of parsley.
      loofah: Already bitten through. No use to man or beast.
  Corridor:
    description: >-
      A furlong of red carpet. My room was south, the stairs went down, and to the west was the
      lair of Colonel Blount. Outside his door stood the ruins of his breakfast tray.
    items: [tray]
    scenery:
      carpet: Far too loud for the hour.
    passages:
      west:
        to: Colonel's Room
        when: {done: colonel out}
        else: I could hear the Colonel within, breathing. Nothing gets that man out of a room but the luncheon gong.
      down: Lobby
  Colonel's Room:
    description: >-
      The heads of a good many animals looked down, with the air of having also come in without
      knocking. By the window stood a trouser press.
    items: [trouser press]
    scenery:
      heads: The gnu in particular seemed to feel for me.
  Lobby:
    description: >-
      Palms, pillars, and a whacking great brass gong, with its stick hanging handy. The chapel was
      just across the way, to the north.
    items: [gong]
    scenery:
      palms: One of them was wearing my hat. It looked better in it.
      stick: For hitting the gong with. One doesn't need a diagram.
    passages:
      north:
        to: Chapel
        when: {wearing: trousers, has: ring}
        else:
          - {when: {not_wearing: trousers}, text: "Aunt Agnes was on the chapel steps. A man may face Aunt Agnes, or he may be without trousers, but not both."}
          - Turn up without the ring? Biffy would weep, and the bride boxes for Shropshire.
  Chapel:
    description: Lilies, hats, and Biffy at the far end, a delicate green.
characters:
  Valet:
    room: Bedroom
    hidden: true
    aliases: [meadows, servant, man]
    description: He had the look of one who has seen everything and folded most of it.
    persona: Meadows, an imperturbable hotel valet, who witnessed the whole of last night.
    topics:
      trousers:
        words: [pants, colonel]
        lines: ["You lost them to Colonel Blount at cards, sir. He does not leave his room until he hears the gong in the lobby."]
      ring:
        words: [lobster, kipper]
        lines: ["You entrusted it to the lobster, sir. I fancy he would let go of it for a kipper. There is generally one left in the corridor."]
    lines: ["If you were to ask me about the trousers or the ring, sir, I believe I could shed light."]
items:
  wardrobe: {contains: [dressing gown], description: Mahogany. I had hopes of it.}
  dressing gown: {wearable: true, aliases: [robe], description: "Mauve, with dragons. Not mine."}
  lobster:
    scenery: true
    aliases: [claw]
    description:
      - {when: {done: ring got}, text: At breakfast.}
      - It was gripping the wedding ring. It had a lean and hungry look, as of one who would do much for a bit of fish.
  tray: {supporter: true, contains: [kipper, toast], description: The Colonel had left no survivors but these.}
  kipper: {aliases: [fish], description: Cold but game.}
  toast: {description: You could have soled a boot with it.}
  ring: {aliases: [wedding ring], description: "Gold, and only slightly fishy."}
  gong: {scenery: true, description: "To be struck at luncheon only, said a card."}
  trouser press: {contains: [trousers], description: "Shut, with an inch of grey stripe peeping out."}
  trousers: {wearable: true, aliases: [pants], description: My own dear bags.}
rules:
  - on: [pull bell-rope, ring bell-rope, use bell-rope, pull rope, pull bell]
    when: {at: Bedroom, not_done: rang}
    then: {say: "I gave it a tug, and a valet was there, in the way that dew is.", reveal: Valet, set: rang, score: 1}
    else: One valet is as much as I can look in the eye.
  - after: wear dressing gown
    once: true
    then: {say: "Not Savile Row, but it covered the main points.", set: decent, score: 1}
  - on: remove dressing gown
    when: {wearing: trousers}
    else: Not until I had something underneath it.
  - on: [take lobster, search lobster, open lobster, pull lobster]
    then: I extended a hand, and the lobster extended a claw, and I saw its point. This called for bribery.
  - on: [give kipper to lobster, feed lobster, feed kipper to lobster, use kipper on lobster, put kipper in bath]
    when: {has: kipper}
    then: {say: "It looked at the ring, it looked at the kipper, and it made the choice any bachelor would. I fished out the ring.", consume: kipper, give: ring, set: ring got, score: 2}
    else: I hadn't a fish on me. One so seldom has.
  - on: give toast to lobster
    then: It gave me a look. Fish or nothing, the look said.
  - on: [eat kipper, eat toast]
    then: The stomach, on being consulted, said no.
  - on: [hit gong, strike gong, ring gong, bang gong, sound gong, use gong, hit gong with stick]
    when: {not_done: colonel out}
    then:
      say: My head came off and rolled about. When I had it on again, Colonel Blount was going past toward the dining room like the Scotch express.
      set: colonel out
      score: 2
    else: Once was heroism. Twice would be suicide.
  - after: wear trousers
    once: true
    then: {say: "One leg, then the other. I have seldom been so moved.", score: 1}
endings:
  won: >-
    I slid in beside Biffy on the stroke of eleven and produced the goods. It all went off
    swimmingly, and if the bride sniffed once or twice at her finger, people put it down to
    emotion. The lobster and I still exchange cards at Christmas.
