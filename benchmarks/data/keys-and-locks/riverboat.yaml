title: Last Call on the Delta Belle
intro: You lost your fiddle to a cheat at cards, and the boat sails at dawn.
start: Levee
goal: {text: Get your fiddle back, has: fiddle}
rooms:
  Levee:
    description: Cotton bales line the bank. A gangplank leads north to the steamer.
    passages: {north: Foredeck, west: Bait Shack}
    items: [bottle cap]
  Bait Shack:
    description: There is a bucket of minnows, and a smell that stays with you.
    items: [boarding ticket, cane pole]
    scenery: {minnows: They all turn at once.}
  Foredeck:
    description: Hawsers lie coiled round the capstan, and moths crowd the lantern.
    needs: [boarding ticket]
    passages: {in: Grand Saloon, up: Promenade, down: Boiler Room}
  Grand Saloon:
    description: The chandeliers tremble over empty card tables. A barman polishes one glass over and over.
    passages: {northeast: Galley}
    items: [marked deck]
    scenery: {barman: He saw nothing and would like that known.}
  Galley:
    description: Tomorrow's gumbo mutters on the range.
    items: [steward's jacket, ladle]
  Boiler Room:
    description: The fires are banked, and the gauges tick as they cool.
    items: [coal shovel]
    exits:
      north: {to: Cargo Hold, back: west, say: You edge round the side of the boilers.}
  Cargo Hold:
    description: Molasses barrels are stacked to the beams. The floor tugs at your shoes.
  Promenade:
    description: Deck chairs face the dark river. A sign to the east says Crew Only.
    passages: {east: Purser's Office, up: Pilothouse, northwest: Gambler's Stateroom}
  Pilothouse:
    description: The wheel is taller than you are.
    items: [river chart]
    scenery: {wheel: Walnut inlaid with brass stars.}
  Purser's Office:
    description: Pigeonholes cover one wall, each with a cabin number.
    needs: [steward's jacket]
    items: [passkey, rubber stamp]
  Gambler's Stateroom:
    description: Other people's belongings are heaped on the berth.
    needs: [passkey]
    items: [fiddle, silk cravat]
