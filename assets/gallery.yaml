# What the Explorer's gallery says of each game. No agent is ever shown this.

# In the order that "Watch next" follows. Without `agent` and `steps`, hybrid gets 150 steps.
worlds:
  house:
    title: The Old House
    about: Eleven rooms, three locks and two things to find.
    shows: The model picks every move from a tiny prompt.
    agent: direct
    steps: 60
  bakery:
    title: The Dragon Under the Bakery
    about: The oven is cold, and the town wakes at five.
    shows: The model solves five puzzles from what it has read.
    steps: 100
  observatory:
    title: The Night the Moon Overslept
    about: Somebody has to go up and ring for her.
    shows: The model's odds and reasons, on five more puzzles.
    steps: 100
  spring:
    title: The Girl Who Fetched the Spring
    about: A folk tale. Be kind to whatever asks you.
    shows: The model tries a whole game written for people.
  heron:
    title: The Blue Heron Job
    about: A heist at a party. In, upstairs, bird, out.
    shows: The model picks out what matters from much decoration.
  wreck:
    title: The Wreck of the Marigold
    about: A dive for a sextant, with only two hands.
    shows: The agent plans what to carry, and in what order.
  clocktower:
    title: The Stopped Clock
    about: Until it strikes, the old year will not leave.
    shows: The agent works out which part goes where.
  cloak:
    title: Cloak of Darkness
    about: Three rooms at the opera, and one message.
    shows: A dark room, where blundering about loses the game.
    steps: 60
  lighthouse:
    title: The Lighthouse Keeper
    about: The light is out, and a ship is coming.
    shows: A keeper who must be won over. Best played by hand.

# The public collection: a title, and a line.
stories:
  "905": ["9:05", A short morning that goes wrong.]
  acorncourt: [The Acorn Court, One courtyard and one contraption.]
  advent: [Adventure, The cave crawl that began the genre.]
  adventureland: [Adventureland, An early treasure hunt.]
  afflicted: [Afflicted, A health inspector's last call of the day.]
  anchor: [Anchorhead, Horror in a New England town.]
  awaken: [The Awakening, A short horror story.]
  balances: [Balances, A short game of spells.]
  ballyhoo: [Ballyhoo, A mystery at the circus.]
  curses: [Curses, A search of the attic that leads very far.]
  cutthroat: [Cutthroats, A dive for sunken treasure.]
  deephome: [Deephome, A dwarven city to reclaim.]
  detective: [Detective, A short crime story that is mostly walking.]
  dragon: [Dragon Adventure, A fantasy for beginners.]
  enchanter: [Enchanter, A novice with a spell book.]
  enter: [The Enterprise Incidents, A day at school.]
  gold: [Goldilocks is a FOX!, A fairy-tale comedy.]
  hhgg: [The Hitchhiker's Guide to the Galaxy, A famously hard comedy.]
  hollywood: [Hollywood Hijinx, A treasure hunt in a mansion.]
  huntdark: ["Hunter, in Darkness", A hunt through a cave.]
  infidel: [Infidel, A search for a lost pyramid.]
  inhumane: [Inhumane, A parody full of traps.]
  jewel: [The Jewel of Knowledge, An underground fantasy.]
  karn: [Return to Karn, Science fiction.]
  lgop: [Leather Goddesses of Phobos, A comedy for adults.]
  library: [All Quiet on the Library Front, A short hunt for a book.]
  loose: [Mother Loose, A game of nursery rhymes.]
  lostpig: [Lost Pig, An orc looks for a pig. A good first story.]
  ludicorp: [The Ludicorp Mystery, A mystery in an office.]
  lurking: [The Lurking Horror, Horror on a snowbound campus.]
  moonlit: [The Moonlit Tower, A short and lyrical fantasy.]
  murdac: [Monsters of Murdac, A hard old treasure hunt.]
  night: [Night at the Computer Center, A late shift on campus.]
  omniquest: [OMNIquest, A small treasure hunt.]
  partyfoul: [Party Foul, A party that is hard to leave.]
  pentari: [Pentari, A short fantasy.]
  planetfall: [Planetfall, Stranded on an empty planet.]
  plundered: [Plundered Hearts, A pirate romance.]
  reverb: [Reverberations, A pizza delivery that gets out of hand.]
  seastalker: [Seastalker, An undersea adventure for beginners.]
  sherlock: [Sherlock, The riddle of the Crown Jewels.]
  snacktime: [Snack Time!, A hungry dog's errand.]
  sorcerer: [Sorcerer, The sequel to Enchanter.]
  spellbrkr: [Spellbreaker, The last of the Enchanter trilogy.]
  spirit: [SpiritWrak, A long fantasy in the world of Zork.]
  temple: [The Temple, A horror story.]
  theatre: [Theatre, Horror in an abandoned theatre.]
  trinity: [Trinity, A fantasy about the atomic age.]
  tryst205: [Tryst of Fate, A trip to the Old West.]
  weapon: [The Weapon, Science fiction in one room.]
  wishbringer: [Wishbringer, A gentle fantasy for beginners.]
  yomomma: [Raising the Flag on Mount Yo Momma, A contest of insults for adults.]
  zenon: [Escape from the Starship Zenon, A short escape.]
  zork1: [Zork I, The classic treasure hunt.]
  zork2: [Zork II, The Wizard of Frobozz.]
  zork3: [Zork III, The Dungeon Master.]
  ztuu: ["Zork: The Undiscovered Underground", A short return to Zork.]
