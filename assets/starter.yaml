title: The Potting Shed
start: Lawn
goal:
  text: Get your kite back
  has: kite
rooms:
  Lawn:
    description: Your kite string runs over the grass and under the shed door.
    exits: {north: Shed, east: Pond}
  Pond:
    description: Something glints among the lilies.
    exits: {west: Lawn}
    items: [rusty key]
  Shed:
    exits: {south: Lawn}
    items: [kite]
    needs: [rusty key]
