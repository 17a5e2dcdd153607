title: Cold Berth
intro: >-
  EMERGENCY REVIVAL, BERTH 12. Ore carrier Halcyon Drift, 212 days out. Debris strike. Main power
  offline. Antenna misaligned. Thirty-one sleepers on battery. You were selected because your
  berth was nearest the door.
start: Berth Deck
goal: Restore power and transmit a distress call
rooms:
  Berth Deck:
    description: >-
      Thirty-two capsules, one open. Frost furs the others. Your locker is at the foot of yours.
      The hub is north.
    items: [locker]
    scenery:
      capsules: Each shows an amber lamp. They are meant to be green.
      frost: Your own breath, mostly.
    passages: {north: Hub}
  Hub:
    description: >-
      A six-sided junction under emergency strips. A damage display runs on its own cell. Berths
      south, engineering west, airlock east, bridge north.
    items: [damage display]
    scenery:
      strips: Rated for ninety hours. Nobody has told you which hour this is.
    passages:
      west: Engineering
      east: Airlock
      north: {to: Bridge, when: {done: power}, else: The bridge door is motor-driven. It will not move without main power.}
  Engineering:
    description:
      - {when: {done: power}, text: The converter is running. You feel it in your teeth. The hub is east.}
      - >-
        The converter is silent. On its face are an access panel, a coolant valve and the main
        breaker. A start procedure is stencilled above them. The hub is east.
    items: [access panel, coolant valve, main breaker, procedure]
    scenery:
      converter: Undamaged. It shut itself down to stay that way.
  Airlock:
    description: A steel closet. A pressure suit hangs on the rack beside a spares bin. The hull is out through the east hatch; the hub is west.
    items: [pressure suit, spares bin]
    scenery:
      rack: Four hooks. The company supplied one suit.
    passages:
      east:
        to: Hull
        when: {wearing: pressure suit}
        else: INTERLOCK. The hatch will not cycle for anyone who is not wearing a suit.
        say: The pumps fade until you can hear only yourself.
  Hull:
    description:
      - {when: {done: aligned}, text: "Stars, unmoving. The antenna points at one slightly brighter than the rest. The airlock is west."}
      - Stars, unmoving. The antenna has been knocked flat, and now points at the ship. There is a hand crank at its base. The airlock is west.
    scenery:
      antenna: The dish is intact. Turning the crank would raise it.
      crank: Sized for a gloved hand.
      stars: You look for as long as is useful, and then a little longer.
  Bridge:
    description: >-
      Two couches and a radio console, awake. A label on the console reads DISTRESS: TYPE HULL
      NUMBER. The hub is south.
    scenery:
      console: It wants the ship's four-digit hull number. That is on every crew member's ID badge.
      couches: Still in their shipping film.
items:
  locker: {contains: [screwdriver, ID badge], description: "Two kilograms of personal effects, as per contract."}
  screwdriver: {aliases: [driver], description: Flat blade. Your mother's.}
  ID badge:
    aliases: [card]
    description: &b "R. IMRE, CARGO HAND 2ND CLASS. HALCYON DRIFT, HULL NUMBER 6098."
    text: *b
  damage display:
    fixed: true
    aliases: [screen]
    description: &d
      - {when: {not_done: power}, text: "MAIN FUSE BLOWN (ENGINEERING). SPARES: AIRLOCK. ANTENNA: CHECK ALIGNMENT BY HAND. RADIO: BRIDGE."}
      - {when: {not_done: aligned}, text: "POWER NOMINAL. ANTENNA: ALIGN BY HAND. RADIO: BRIDGE."}
      - "POWER NOMINAL. ANTENNA NOMINAL. RADIO: BRIDGE."
    text: *d
  procedure:
    scenery: true
    aliases: [stencil, instructions]
    description: &p "1. UNSCREW PANEL. 2. INSERT NEW FUSE. 3. OPEN COOLANT VALVE. 4. PULL MAIN BREAKER."
    text: *p
  access panel:
    scenery: true
    aliases: [socket, screws]
    description:
      - {when: {done: fused}, text: The new fuse is seated.}
      - {when: {done: unscrewed}, text: Open. The socket is empty.}
      - Held by four slotted screws.
  coolant valve: {scenery: true, aliases: [wheel], description: A blue wheel.}
  main breaker: {scenery: true, aliases: [lever, switch], description: A two-handed lever.}
  pressure suit: {wearable: true, aliases: [spacesuit], description: Air for six hours.}
  spares bin: {contains: [fuse], description: The inventory on the lid lists forty items.}
  fuse: {description: "Ceramic, 400 amps, the size of a thermos."}
rules:
  - on: [unscrew access panel, unscrew access panel with screwdriver, open access panel, open access panel with screwdriver, remove access panel, use screwdriver on access panel]
    when: {has: screwdriver, not_done: unscrewed}
    then: {say: Four screws. The old fuse falls out as black sand., set: unscrewed, score: 1}
    else:
      - {when: {done: unscrewed}, text: It is already off.}
      - Fingernails will not do it. You own a screwdriver; it is in your locker.
  - on: [put fuse in access panel, insert fuse, install fuse, replace fuse, fit fuse, use fuse, put fuse in converter]
    when: {at: Engineering, has: fuse, done: unscrewed}
    then: {say: It seats with a quarter turn., consume: fuse, set: fused, score: 1}
    else: The fuse goes behind the access panel in engineering, which has to come off first.
  - on: [open coolant valve, turn coolant valve, use coolant valve]
    when: {not_done: coolant}
    then: {say: The pipes tick and grow a skin of ice., set: coolant, score: 1}
    else: Coolant is already flowing.
  - on: [pull main breaker, push main breaker, flip main breaker, throw main breaker, turn on main breaker, use main breaker, start converter]
    when: {done: [fused, coolant], not_done: power}
    then: {say: "A thud, a rising note, and white light. Somewhere a door motor clears its throat.", set: power, score: 2}
    else:
      - {when: {done: power}, text: Thirty-one people would prefer that you left it on.}
      - {when: {not_done: fused}, text: It swings loose. There is no fuse in the circuit.}
      - It kicks back. NO COOLANT FLOW.
  - on: remove pressure suit
    when: {not_at: Hull}
    else: No.
  - on: [turn crank, use crank, wind crank, align antenna, raise antenna, fix antenna, turn antenna]
    when: {not_done: aligned}
    then: {say: Two hundred turns. The dish comes up and drops into its detent., set: aligned, score: 2}
    else: It is locked on.
  - on: [type 6098, enter 6098, type 6098 on console, transmit 6098]
    when: {at: Bridge, done: aligned}
    then: {say: TRANSMITTING., win: true}
    else:
      - {when: {at: Bridge}, text: NUMBER ACCEPTED. NO CARRIER. ALIGN ANTENNA AND RETRY.}
      - The radio is on the bridge.
  - on: type anything
    when: {at: Bridge}
    then: NOT THIS VESSEL'S HULL NUMBER. SEE CREW ID.
endings:
  won: >-
    Light takes nineteen minutes each way. You spend them on the berth deck, watching the lamps go
    green one at a time. Then the speaker clicks. "Halcyon Drift, Ceres Control. We have you. Who
    am I talking to?" It takes you a moment.
