format: 2
direct:
  user: |
    frontier: {frontier}
    you can take: {loose}
