# `direct` with no examples and its instructions last, for bench_calls.py to compare with.
format: 1
direct:
  user: |
    goal: {goal}
    room: {room}
    objects: {objects}
    inventory: {inventory}
    exits: {exits}
    visited: {visited}
    last answer: {text}
    correction: {correction}
    hint: {hint}
    * = unexplored. Examples of commands: go north, go west, take rope.
    Which command is best now? Reply with one command only.
  max_tokens: 64
  temperature: 0.3
