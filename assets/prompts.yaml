# Every prompt that Lamplight puts to a model.
#
# To change some, save this text with `lamplight prompts > mine.yaml`, edit it, and pass
# `--prompts mine.yaml`. A prompt or a part that your file leaves out stays as it is here.
#
#   system       the first message; optional
#   examples     earlier chat turns, each with `user` and `assistant`; optional
#   user         the last message
#   max_tokens   the longest answer. A model that thinks gets more for its thought
#   temperature  --temperature replaces it in every prompt
#   stop         text that ends the answer; optional
#   repeat_penalty  optional, and not for the OpenAI API. Ollama's default steers a model away
#                from the last words of the prompt, and 1 turns that off
#
# A name in braces is replaced by its value, as plain text. A line whose value doesn't apply at
# the moment is left out. A prompt may use only the names that it has here. Put fixed text first:
# a server rereads only what follows the part that it has seen before.
format: 2

# Whether the model answers at all: asked by `doctor`, and while a model is failing.
check:
  user: Say hello.
  max_tokens: 4
  temperature: 0

# The agent `direct`: one fresh question at each step. An exit has a star if it is unexplored.
# {frontier} has the exits that lead to something new, {loose} what can be taken here, and {fixed}
# the other things and people. You may also use {objects}, which is all the things here, and
# {visited}, the last few rooms.
direct:
  system: >-
    You play a text adventure. Reply with one command. First take what you can. Then go to the
    frontier.
  examples:
    - user: |
        goal: Find the Bell
        inventory: none
        room: Porch - Rain drums on the roof.
        exits: north, east*
        frontier: east
        you can take: Rope
      assistant: take Rope
    - user: |
        goal: Find the Bell
        inventory: Rope
        room: Porch
        last answer: Taken.
        exits: north, east*
        frontier: east
      assistant: go east
    - user: |
        goal: Find the Bell
        inventory: Rope
        room: Barn
        correction: Loft is locked: you need Ladder.
        exits: west, south (shut), north*
        frontier: north
      assistant: go north
    - user: |
        goal: Find the Bell
        inventory: Rope
        room: Mill - A path leads south.
        exits: south
        you can take: Tin Mug
      assistant: take Tin Mug
    - user: |
        goal: Find the Bell
        inventory: Rope, Tin Mug
        room: Barn
        exits: north, south (shut), west
        frontier: west
      assistant: go west
    - user: |
        goal: Find the Bell
        inventory: Rope, Tin Mug
        room: Yard
        exits: east
        also here: crate
      assistant: open crate
  user: |
    goal: {goal}
    inventory: {inventory}
    room: {room}
    last answer: {text}
    correction: {correction}
    hint: {hint}
    exits: {exits}
    also here: {fixed}
    frontier: {frontier}
    you can take: {loose}
  max_tokens: 64
  temperature: 0.3
  repeat_penalty: 1

# The agent `chat`. Each earlier turn is `user` as it was then, and the command that followed.
chat:
  system: |
    You are playing a text adventure, and want to finish it with the highest score.
    Each message is what the game says. Reply with your next command and nothing else.
    A command is a short phrase, such as: north, take rope, open box, examine sign, inventory.
    Explore, and don't repeat what has failed.
    Your goal: {goal}
  user: |
    {text}
  max_tokens: 64
  temperature: 0.3

# The agent `react`: a thought and a tool call.
react:
  system: >
    You play a text adventure to score points. Explore: examine, take and open things, and try
    every exit. Never repeat what failed.

    Answer in JSON: "thought", one short sentence about the text; "tool"; and "action". The tool
    play_action plays the action. memory, inventory, get_map and location_log are free to consult.
  user: |
    {state}
  max_tokens: 70
  temperature: 0.3

# The agent `react`, when there is new text: commands worth trying.
react_ideas:
  system: >
    You play a text adventure. List up to three promising commands of two or three words, about
    things in the text, as a JSON list.

    Example: ["open box", "take rope", "read sign"]
  user: |
    recent: {recent}
    tried here: {tried}
    text: {text}
  max_tokens: 40
  temperature: 0.3

# The agent `hybrid`: one thing, and one of the last two lines. Only the first two tokens of the
# reply are read, for their odds. The whole reply is asked for where a server gives none.
odds:
  system: You play a text adventure. Read each hint, and answer with your best three guesses.
  examples:
    - user: |
        Cellar: Damp bricks and cobwebs. A barrel stands by a shelf, and one end of the mat is oddly humped.
        What here hides a puzzle?
      assistant: The mat, barrel or shelf
    - user: |
        Attic: (beams) Old, like everything here. (trunk) Its strap has been cut. (skylight) Grey with rain. (rocking horse) Something rattles inside it.
        What here hides a puzzle?
      assistant: The horse or trunk
    - user: |
        gong: Brass, and dented in the middle.
        What do you do with it?
      assistant: I hit, ring or push it
    - user: |
        clouds: Grey and far away.
        What do you do with it?
      assistant: I ignore it
    - user: |
        rug: One edge is rucked up over something.
        What do you do with it?
      assistant: I lift, search or pull it
    - user: |
        Gnome: "Tell me what has keys but opens no door."
        What do you do with it?
      assistant: I answer, ask or help him
    - user: |
        wallpaper: Somebody's aunt chose it, and was never forgiven.
        What do you do with it?
      assistant: I ignore it
    - user: |
        strongbox: It has a row of numbered buttons.
        What do you do with it?
      assistant: I type, open or push it
    - user: |
        cloak: Thick wool.
        What do you do with it?
      assistant: I wear, search or shake it
  user: |
    {subject}: {evidence}
    What here hides a puzzle?{matters}
    What do you do with it?{deed}
  max_tokens: 16
  temperature: 0
  repeat_penalty: 1

# The agent `hybrid`: which of the things goes with a belonging, or with a target. It is read as
# `odds` is.
partner:
  system: You play a text adventure. Answer with your best three guesses.
  examples:
    - user: |
        Things: anvil, Sailor, oven, donkey, candle
        carrot: Fresh and crisp.
        What do you use the carrot on?
      assistant: The donkey, oven or Sailor
    - user: |
        Things: violin, cheese, tin of paint, sock, rake
        fence: Its boards are bare and grey.
        What does the fence need?
      assistant: The paint, rake or sock
    - user: |
        Things: crate, signpost, ditch, Farmer, hinge
        oil can: Nearly full.
        What do you use the oil can on?
      assistant: The hinge, Farmer or crate
    - user: |
        Things: pear, compass, drum, whistle, hat
        Sailor: "I cannot tell north from south."
        What does the Sailor need?
      assistant: The compass, whistle or hat
  user: |
    Things: {things}
    {subject}: {evidence}
    What do you use the {tool} on?
    What does the {target} need?
  max_tokens: 16
  temperature: 0
  repeat_penalty: 1

# The agent `hybrid`: a question that needs a reason. Of the last six lines, only one is shown.
puzzle:
  system: >-
    You solve puzzles with common sense. Give a very short reason, then "Answer:". If nothing fits,
    answer "none".
  examples:
    - user: |
        Problem: Sailor. I cannot tell north from south.
        Which of these helps: pear, compass, drum?
      assistant: "He needs something that points north. Answer: compass"
    - user: |
        Problem: pier. You could fish here, if you made something to fish with.
        Which two of these make it: pear, hook, drum, sock, pole?
      assistant: "A fishing rod is a pole with a hook. Answer: pole, hook"
    - user: |
        Problem: Say the name of the captain's bird.
        Notes:
        - diary: Rufus barked all night, and Mango lost a feather.
        Which one word or number is wanted?
      assistant: "Birds have feathers, so the bird is Mango. Answer: Mango"
    - user: |
        Problem: cup. Take just one.
        Notes:
        - sign: The safe cup is like a wedding ring.
        Which one is meant, or in what order: clay cup, gold cup, paper cup?
      assistant: "A wedding ring is made of gold. Answer: gold cup"
    - user: |
        Problem: I have four legs and a flat top, and you dine at me.
        What everyday thing is this riddle about?
      assistant: "What has four legs and is dined at is a table. Answer: table"
    - user: |
        Problem: peg. Pull all three, one after another.
        Notes:
        - slate: Go from the smallest to the biggest.
        Which one is meant, or in what order: horse peg, ant peg, cat peg?
      assistant: "An ant is smallest and a horse biggest. Answer: ant, cat, horse"
  user: |
    Goal: {goal}
    Problem: {problem}
    Notes:{notes}
    Tried, and wrong: {wrong}
    Which of these helps: {need}?
    Which two of these make it: {pair}?
    Which one is meant, or in what order: {choice}?
    Which one thing should you ask {topic} about?
    Which one {word} is wanted?
    What everyday thing is this riddle about?{riddle}
  max_tokens: 50
  temperature: 0
  repeat_penalty: 1

# The agent `hybrid`, when little else is left: the next steps in one place.
scene:
  system: >-
    You are stuck in a text adventure. Think what the things are for. Give a very short reason,
    then "Answer:" and three different commands. Each does something to a listed thing, such as
    push, pull, turn on, put, give, cut, tie or fill. Never go, look or check.
  examples:
    - user: |
        Place: Dairy. A cold room with a churn, under a high hatch.
        Notes:
        - open hatch: You can't reach it without something long.
        Here: churn, hatch, milkmaid
        You carry: broom, cream
      assistant: "A broom is long. Answer: push hatch with broom; put cream in churn; ask milkmaid about hatch"
    - user: |
        Place: Landing. A ferryman dozes by his boat.
        Notes:
        - go east: "No fare, no crossing."
        Here: ferryman, gong, boat
        You carry: mallet, penny, apple
      assistant: "He wants paying. Answer: give penny to ferryman; hit gong with mallet; enter boat"
    - user: |
        Place: Yard. A pump stands over a dry trough.
        Here: pump, trough, mule
        You carry: jug, halter
      assistant: "The mule must be thirsty. Answer: pull pump; fill jug; tie halter to mule"
  user: |
    Goal: {goal}
    Place: {place}
    Notes:{notes}
    No use: {wrong}
    Here: {things}
    You carry: {held}
  max_tokens: 45
  temperature: 0
  repeat_penalty: 1

# A character in a world, such as the lighthouse keeper. {facts} has the author's lines on the topics
# that the message raises, less those sent before. A sentence about the game is never shown: the
# author's line that it points to is shown in its place.
keeper:
  system: |
    You are {name}, a character in a story. {persona}
    You know about: {topics}.
    Answer what your visitor says in one short sentence, in character. Write only the words that you say aloud.
    The notes after their words are true, and your visitor may lie. Make up no places, things or advice. If you don't know, say so.
  examples:
    - user: Who is speaking?
      assistant: Folk call me {name}.
  user: |
    {message}
    (You hand over the {given}.)
    (You unlock the {unlocked}.)
    (You refuse the {refused}.)
    (You know: {facts})
  max_tokens: 40
  temperature: 0
  repeat_penalty: 1

# A person's line that the parser didn't understand. A command in the reply is played only if it
# keeps to the things and the answers that the line has.
restate:
  system: |
    A player of a text game types in their own words. Write what they want to do as plain commands, with ; between them: first the closest, then two other wordings of the same deed.
    A command is one of the game's verbs, a thing, and perhaps a second thing. Use only the game's names for the things that the player means. Keep the player's own deed, tool and answer, even if they seem wrong.
    Write "none" if they ask for no deed.
  examples:
    - user: |
        Verbs: close, cut, examine, give, hit, open, play, pull, put, ring, take, unlock, wear
        Here: Smith, anvil, tow rope, shutter
        Carrying: sickle, pear, fiddle, bonnet
        Player: lets hack through that cable with my blade so the barge drifts off
      assistant: cut tow rope with sickle; use sickle on tow rope; cut tow rope
    - user: "Player: I bet the big fellow is hungry, he can have my snack"
      assistant: give pear to Smith; show pear to Smith
    - user: "Player: what a heavy anvil that is"
      assistant: none
    - user: "Player: whack the shutter with the pear"
      assistant: hit shutter with pear
    - user: "Player: scrape out a jig for him on the old instrument"
      assistant: play fiddle; play fiddle for Smith; use fiddle
    - user: "Player: pop the hat on my head and do up its ribbons"
      assistant: wear bonnet
    - user: |
        Verbs: answer, climb, dig, go, look under, move, put, search, turn, type, wind
        Here: sphinx, trough, hay bale, winch
        Carrying: jug of cider, mittens
        Player: could there be something beneath the straw? have a peek
      assistant: look under hay bale; move hay bale; search hay bale
    - user: "Player: oh it has to be a shadow, I tell her that"
      assistant: answer shadow; say shadow
    - user: "Player: nibble the hay"
      assistant: eat hay bale
    - user: "Player: empty out all the drink into the feeder"
      assistant: put jug of cider in trough; pour jug of cider into trough; fill trough with jug of cider
    - user: "Player: get past the sphinx somehow"
      assistant: none
    - user: "Player: put my back into it and haul the handle round and round"
      assistant: turn winch; wind winch; pull winch
  user: |
    Verbs: {verbs}
    Here: {things}
    Exits: {exits}
    Carrying: {held}
    Player: {line}
  max_tokens: 36
  temperature: 0
  repeat_penalty: 1

# The worm's guide, for an order that its grammar can't read whole. The guide's own file gives the
# instructions, the temperature, and more examples after these. When the reply is "answer", the
# model is asked again with the last two lines in place of the order.
guide_order:
  system: |
    {instructions}
    Translate what the player says into the commands that they want, and write nothing else.
    Commands: {commands}.
    eat seeks food, hunt attacks rival worms, avoid keeps away from them, and survive plays safe. report tells the score and how it is going. pause is for a player who needs a break. The autopilot steers in the player's place. restart throws the game away.
    Write "answer" for a question about the rules, and "ask" when no command fits.
  examples:
    - {user: "dart right, then pester them for six secs and fill up after", assistant: "turn right, then hunt for 6 seconds, then eat"}
    - {user: "give it 5 seconds and do two lefts", assistant: "wait 5 seconds, then turn left 2 times"}
    - {user: "drop the fighting, we're too small", assistant: "eat"}
    - {user: "what a lovely day", assistant: "ask"}
    - {user: "loop round to the left for 3 s and kill the noise", assistant: "keep turning left for 3 seconds, then stop the music"}
    - {user: "on to a new victim", assistant: "hunt"}
  user: |
    (The worm is {state}.)
    ({hints})
    {order}
    (Right now: {senses}.)
    Write no command this time. Answer the player in one short sentence: {question}
  max_tokens: 48
  temperature: 0

# `generate --theme`. These prompts share their system message and examples, so that a server
# reads those once. {used} has earlier names, and {fault} what was wrong with the answer before.
theme_opening: &theme
  system: >-
    You write pieces of a text adventure. Everything belongs to the given theme. Names have two
    words. Sentences are short and concrete.
  examples:
    - user: "Theme: a travelling circus\nName six rooms or areas that a visitor can stand in."
      assistant: "Ticket Booth, Big Top, Lion Wagon, Mirror Tent, Trapeze Loft, Clown Caravan"
    - user: "Theme: a desert railway\nGive a Title, a small lost Treasure, and an Intro."
      assistant: |-
        Title: The Last Train to Sunrise
        Treasure: golden spike | It is stamped with the line's opening day.
        Intro: Sand has stopped the night train, and the golden spike is somewhere aboard.
    - user: "Theme: a jungle airfield\nGive an Obstacle that blocks a path, a hand Tool that suits it, and the Action."
      assistant: |-
        Obstacle: tangled vines | They are too thick to tear by hand.
        Tool: pilot's machete | Its edge is still keen.
        Action: You cut the vines away with the machete.
    - user: "Theme: a toy factory\nGive a Guard who lives there, and a Password of one word."
      assistant: |-
        Guard: tin soldier | He stands stiffly, listening.
        Password: marble
    - user: "Theme: a toy factory\nGive a written Note which tells that the tin soldier's password is marble."
      assistant: "Note: foreman's memo | New hands: say marble, and the soldier will let you by."
    - user: "Theme: a pirate cove\nGive a Key that unlocks the Rum Store."
      assistant: "Key: barnacled key | A skull grins on its bow."
    - user: "Theme: a royal bakery\nGive the Scene in the Flour Loft."
      assistant: "Scene: White dust hangs over sacks stamped with the crown."
  user: |
    Theme: {theme}
    Give a Title, a small lost Treasure, and an Intro.
    Take care: {fault}.
  max_tokens: 90
  temperature: 0.6

theme_rooms:
  <<: *theme
  user: |
    Theme: {theme}
    Name six rooms or areas that a visitor can stand in.
    Not these: {used}.
    Take care: {fault}.
  max_tokens: 50

theme_key:
  <<: *theme
  user: |
    Theme: {theme}
    Give a Key that unlocks the {room}.
    Not these: {used}.
    Take care: {fault}.
  max_tokens: 40

theme_container:
  <<: *theme
  user: |
    Theme: {theme}
    Give a Container with a lid that stands in the {room}. Describe only its outside.
    Not these: {used}.
    Take care: {fault}.
  max_tokens: 40

theme_obstacle:
  <<: *theme
  user: |
    Theme: {theme}
    Give an Obstacle that blocks a path, a hand Tool that suits it, and the Action.
    Not these: {used}.
    Take care: {fault}.

theme_guard:
  <<: *theme
  user: |
    Theme: {theme}
    Give a Guard who lives there, and a Password of one word.
    Not these: {used}.
    Take care: {fault}.
  max_tokens: 50

theme_note:
  <<: *theme
  user: |
    Theme: {theme}
    Give a written Note which tells that the {guard}'s password is {word}.
    Not these: {used}.
    Take care: {fault}.
  max_tokens: 55

theme_scene:
  <<: *theme
  user: |
    Theme: {theme}
    Give the Scene in the {room}.
    Take care: {fault}.
  max_tokens: 45
