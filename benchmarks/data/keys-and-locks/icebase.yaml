title: Last Plane Out
intro: The station is closing for the winter, and you have left your packing late.
start: Mess Hall
goal:
  text: Reach the Skiway with the ice core and the field notebook
  has: [ice core, field notebook]
  at: Skiway
rooms:
  Mess Hall:
    description: The chairs are upside down on the tables. A paper palm tree droops in the corner.
    passages: {up: Sleeping Quarters, east: Boot Room, northwest: Greenhouse}
    items: [jigsaw piece]
  Sleeping Quarters:
    description: The bunks have been stripped to their mattresses.
    passages: {south: Radio Room}
    items: [parka, paperback]
  Radio Room:
    description: Static whispers from a pair of headphones.
    items: [field notebook]
    scenery: {headphones: The pilot is asking where you are.}
  Greenhouse:
    description: One tomato plant survives under violet lamps.
    items: [watering can, padlock key]
  Boot Room:
    description: Frost furs the inside of the outer door.
    passages: {out: Flag Line}
  Flag Line:
    description: Red pennants on bamboo poles lead off through the drift. A penguin watches you.
    needs: [parka]
    passages: {southwest: Tractor Garage, north: Drill Tent}
    exits:
      east: {to: Skiway, back: north, say: The flags bend south round the fuel drums.}
    scenery: {penguin: It is a long way from the sea and seems untroubled.}
  Tractor Garage:
    description: An orange snow tractor sleeps under a tarpaulin.
    items: [crampons, oily rag]
  Drill Tent:
    description: The winch is packed in its crate. Glassy steps descend into the snow.
    passages: {down: Blue Trench}
  Blue Trench:
    description: The walls glow with daylight from above. A locked hatch is set in the northeast corner.
    needs: [crampons]
    passages: {northeast: Core Archive}
  Core Archive:
    description: Eight hundred thousand winters lie on racks in numbered tubes.
    needs: [padlock key]
    items: [ice core]
  Skiway:
    description: A red plane waits on the groomed snow with both propellers turning.
