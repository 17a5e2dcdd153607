# The Format sheet of the Worlds tab. It is one whole world, and each comment below opens a section.
# Start and goal: A world needs these two, and rooms. A goal can ask for an item (has), a room (at) or a flag (done).
start: Yard
goal: {text: Rescue the cat, has: cat}

# Rooms: Passages go both ways, and exits one way. A room with needs is locked until the player brings those items.
rooms:
  Yard:
    description: Something mews in the barn.
    passages: {north: Barn}
    items: [crate]
  Barn:
    needs: [iron key]
    passages: {up: Loft}
    items: [sardine, bell]
  Loft: {items: [cat]}

# Items: What a room lists can be taken and dropped. Give details only for the items that need any.
items:
  crate: {contains: [iron key]}
  sardine: {aliases: [fish]}
  bell: {fixed: true, description: You could ring it.}
  cat: {hidden: true}

# Rules: On a command of your choice, when a condition holds, then something happens.
rules:
  - on: ring bell
    when: {has: sardine}
    then: {say: Paws patter above., reveal: cat, score: 5}
    else: No cat comes to empty hands.

# Characters: Someone to talk to. The persona is for the model, and the lines are your own.
characters:
  Farmer:
    room: Yard
    persona: You are a farmer of few words.
    topics:
      key: {lines: [Try the crate.]}
    lines: [Fine weather.]

# Endings: The last words. A rule can also bring about an ending of your own, with end.
endings:
  won: The cat purrs.
