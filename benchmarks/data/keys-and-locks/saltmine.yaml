title: The Salt Chapel
intro: The old mine floods next week. The village would like its saint and its bell first.
start: Pithead
goal: {text: Rescue the salt statuette and the handbell, has: [salt statuette, handbell]}
rooms:
  Pithead:
    description: The winding wheel stands still against the clouds. A ladder goes down the shaft.
    passages: {east: Changing House, down: Shaft Bottom}
    scenery: {wheel: Jackdaws have nested in the hub.}
  Changing House:
    description: Overalls hang from chains in the roof, stiff as boards.
    items: [carbide lamp, bar of soap]
  Shaft Bottom:
    description: Grey crystals glitter on every side, and the air tastes of the sea.
    needs: [carbide lamp]
    passages: {southwest: Pony Stables, north: Tramway Junction}
  Pony Stables:
    description: Names are still chalked over the stalls.
    items: [oars, horseshoe]
    scenery: {stalls: "Duke, Button, Old Marta."}
  Tramway Junction:
    description: Rusty rails part around an overturned tub.
    passages: {northwest: Brine Lake}
    items: [lunch tin]
    exits:
      east: {to: Foreman's Nook, back: south, say: The gallery curves away to the left.}
  Foreman's Nook:
    description: A desk and a bench have been cut straight from the rock.
    items: [handbell, tally book]
  Brine Lake:
    description: A flat boat rides high on water as still as glass.
    needs: [oars]
    passages: {west: Far Landing}
  Far Landing:
    description: A carved doorway opens in the wall, and steps wind up beside it.
    passages: {in: Chapel}
    exits:
      up: {to: Sexton's Loft, back: east, say: The steps level out and turn to the west.}
  Sexton's Loft:
    description: Puddles of old wax cover a ledge above the lake.
    items: [bronze key, hymn sheet]
  Chapel:
    description: Altar, pews and chandelier are all made of salt.
    needs: [bronze key]
    items: [salt statuette]
