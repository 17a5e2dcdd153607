title: "Lesson Nine: A Birthday Cake"
intro: >-
  English for Beginners, Lesson Nine. New words: buy, ask for, mix, bake. Today is Grandfather's
  birthday. You want to make a cake for him. Read the recipe. Then go into town and get the things
  that you need.
start: Kitchen
goal: Bake a cake and give it to Grandfather
counters: {coins: 0, ingredients: 0}
rooms:
  Kitchen:
    description: >-
      This is your kitchen. There is a bowl on the table. There is an oven next to the window.
      There is a recipe on the wall. The living room is east. The street is south.
    items: [recipe, bowl, oven, cake mixture]
    scenery:
      table: The table is square. It has four legs.
      window: It is a sunny day. It is not raining.
    passages: {east: Living Room, south: Street}
  Living Room:
    description: >-
      This is the living room. There is a sofa. People often lose money under the sofa. Grandfather
      is in his armchair.
    items: [Grandfather]
    scenery:
      sofa: The sofa is green. What is UNDER it?
      armchair: The armchair is old, but Grandfather is older. (old, older, oldest)
  Street:
    description: >-
      This is Park Street. Your house is north. The shop is east. Your neighbour's garden is west.
      A bus is going to the station.
    scenery:
      bus: The bus is red. It is late.
    passages: {east: Shop, west: Garden}
  Shop:
    description: >-
      This is the shop. You can buy flour here. You can buy sugar here. Each one costs two coins.
      You have {coins} coins.
    items: [flour, sugar]
    scenery:
      fish: The fish is not for cakes.
  Garden:
    description: This is Mr. Brown's garden. He has five hens. The hens are brown too.
    scenery:
      hens: One hen, two hens. They lay eggs every day.
characters:
  Mr. Brown:
    room: Garden
    aliases: [neighbour, neighbor, brown, man]
    description: He is your neighbour. He is friendly. You can ask him for things.
    persona: A friendly neighbour in a beginners' English textbook. Use very simple sentences.
    topics:
      eggs: {words: [egg, borrow], lines: [My hens lay very good eggs.]}
      weather: {words: [sunny, day], lines: ["It is a nice day, isn't it?"]}
    gives:
      eggs: {about: eggs, say: Of course! Here are three eggs. Say happy birthday from me., set: got eggs}
    lines: ['Good morning! How are you? Do you need some eggs? Just ask.']
  Shopkeeper:
    room: Shop
    aliases: [woman, assistant]
    description: She is standing behind the counter.
    persona: A polite shopkeeper in a beginners' English textbook. Use very simple sentences.
    topics:
      eggs: {words: [egg], lines: [I am sorry. We do not have any eggs. Mr. Brown has some.]}
      prices: {words: [flour, sugar, cost, much], lines: ['Flour is two coins. Sugar is two coins. Would you like to buy some?']}
    lines: ['Good morning. What would you like to buy?']
items:
  recipe:
    fixed: true
    description: &r >-
      You need flour, sugar and eggs. FIRST, put them in the bowl. NEXT, mix them. THEN, bake the
      cake.
    text: *r
  bowl:
    fixed: true
    description: "The bowl is big. You need three things in it. Now there are: {ingredients}."
  cake mixture:
    scenery: true
    aliases: [batter, ingredients]
    description:
      - {when: {done: mixed}, text: It is ready for the oven.}
      - It is not ready yet. Read the recipe.
  oven: {fixed: true, description: Be careful! The oven is hot.}
  flour: {description: 'We say "some flour". We do not say "a flour".'}
  sugar: {description: Sugar is sweet.}
  eggs: {aliases: [egg], description: There are three eggs. Do not drop them!}
  birthday cake: {description: It is the best cake in town. (good - better - best)}
  Grandfather: {scenery: true, aliases: [grandpa], description: He is eighty years old today. He likes cake.}
rules:
  - on: [look under sofa, move sofa]
    when: {not_done: money}
    then: {say: You look under the sofa. You find four coins! Now you can go shopping., add: {coins: 4}, set: money, score: 1}
    else: There is no more money. There is only dust.
  - on: [buy flour, pay for flour, take flour]
    when: {at: Shop, at_least: {coins: 2}, not_done: flour bought}
    then: {say: You buy the flour. You pay two coins. (buy - bought - bought), give: flour, add: {coins: -2}, set: flour bought, score: 1}
  - on: [buy flour, pay for flour, take flour]
    when: {not_done: flour bought}
    then: You must pay, but you do not have any money. Look in your living room.
  - on: [buy sugar, pay for sugar, take sugar]
    when: {at: Shop, at_least: {coins: 2}, not_done: sugar bought}
    then: {say: 'You buy the sugar. You pay two coins. "Thank you," says the shopkeeper.', give: sugar, add: {coins: -2}, set: sugar bought, score: 1}
  - on: [buy sugar, pay for sugar, take sugar]
    when: {not_done: sugar bought}
    then: You must pay, but you do not have any money. Look in your living room.
  - on: each turn
    once: true
    when: {done: got eggs}
    then: {score: 1}
  - on: [put flour in bowl, add flour, pour flour into bowl]
    when: {at: Kitchen, has: flour}
    then: {say: You put the flour in the bowl., consume: flour, add: {ingredients: 1}}
  - on: [put sugar in bowl, add sugar, pour sugar into bowl]
    when: {at: Kitchen, has: sugar}
    then: {say: You put the sugar in the bowl., consume: sugar, add: {ingredients: 1}}
  - on: [put eggs in bowl, add eggs, break eggs, crack eggs]
    when: {at: Kitchen, has: eggs}
    then: {say: You break the eggs into the bowl. (break - broke - broken), consume: eggs, add: {ingredients: 1}}
  - on: [mix bowl, stir bowl, mix cake mixture, stir cake mixture, mix, stir]
    when: {at: Kitchen, at_least: {ingredients: 3}, not_done: mixed}
    then: {say: You mix everything. Your arm is tired. Now you can bake the cake., set: mixed, score: 1}
    else:
      - {when: {done: mixed}, text: You have already mixed it.}
      - Not yet. First, put the flour, the sugar and the eggs in the bowl.
  - on: [bake, bake cake mixture, cook cake mixture, put cake mixture in oven, bake bowl, put bowl in oven, use oven, cook bowl, turn on oven]
    when: {at: Kitchen, done: mixed, not_done: baked}
    then: {say: You bake the cake for thirty minutes. It smells good! You take it out of the oven., consume: cake mixture, give: birthday cake, set: baked, score: 2}
    else:
      - {when: {done: baked}, text: You have already baked it.}
      - Not yet. Read the recipe. You must mix BEFORE you bake.
  - on: eat birthday cake
    then: No! It is not YOUR cake. It is HIS cake.
  - on: [talk to Grandfather, ask Grandfather about anything]
    then: '"Good morning," says Grandfather. "I think that I lost some coins under the sofa."'
  - on: give birthday cake to Grandfather
    when: {has: birthday cake}
    then: {say: '"Happy birthday, Grandfather!" you say.', win: true}
endings:
  won: >-
    Grandfather is very happy. He eats one piece. Then he eats another piece. Well done! Homework:
    write five sentences about the cake. Use the past tense, because there is no more cake.
