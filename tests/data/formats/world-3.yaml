# Uses every key that format 3 added. Model-written.
format: 3
title: The Toll
start: Halt
goal:
  text: Cross the river
  at: Far Bank
  any_of: [{has: token}, {wearing: waders}]
messages:
  taken: You pocket {thing}.
  fixed: "{thing} {stays|stay} put."
  score_down: none
rooms:
  Halt:
    description: Rails end at the river, to the north.
    scenery:
      rails: {description: Rusted., aliases: [track]}
      Old Father Wend: {description: Brown and quick., aliases: [river], proper: true}
      sign: {when: {not_done: told}, text: Ask the ferryman.}
    items: [waders, sheep, Excalibur]
    exits:
      north:
        to: Far Bank
        when: {any_of: [{has: token}, {wearing: waders, done: told}]}
        else: Too deep.
  Far Bank: {}
items:
  waders: {wearable: true}
  sheep: {fixed: true, plural: true}
  Excalibur: {fixed: true, proper: true}
characters:
  Ferryman:
    room: Halt
    proper: false
    topics:
      weather: {lines: [{say: He looks at the sky., narrated: true}], score: 1}
      ford: {}
      token: {}
    gives:
      token:
        about: token
        when: {any_of: [{asked: weather}, {done: told}]}
        say: He flips you a token.
        refusal: He turns away.
        narrated: true
        score: 2
    clues:
      shallows: {about: ford, say: Keep left of the post., set: told, score: 1}
  cat:
    room: Halt
    narrated: true
    lines: [The cat ignores you.]
rules:
  - on: kick sheep
    then: {say: Shame on you., score: -1}
