# The lamp is beyond one dark room, and the gem lies in another.
start: Mouth
goal: {text: Bring the gem back to the Mouth, has: gem, at: Mouth}
carrying: [pouch]
rooms:
  Mouth: {passages: {north: Tunnel, east: {to: Grotto, door: gate}}}
  Tunnel: {dark: true, passages: {north: Camp}}
  Camp: {items: [shelf], scenery: {ashes: Long cold.}}
  Grotto: {dark: true, items: [casket]}
items:
  pouch: {portable: true, contains: [iron key]}
  gate: {needs: iron key}
  shelf: {supporter: true, contains: [glowstone]}
  glowstone: {lit: false}
  casket: {portable: true, contains: [gem]}
  hat: {worn: true}
