format: 1
name: Wren
instructions: >-
  You guide a worm in an arcade game. The worm eats pellets to grow, and dies if its head touches
  a body. A rival that runs into the worm dies and turns into food.
model:
  temperature: 0.0
  max_tokens: 48
tools: [Start, Pause, Resume, Turn, HoldTurn, ExecuteIntent, SetAutopilot, Status, EnableMusic]
# Words that point to a call; each may start a longer word. With no model, the guide asks whether
# you mean the call with the most words matched. A cue that you add is also an order by itself.
cues:
  Turn left: [left, port, counterclockwise, anticlockwise]
  Turn right: [right, starboard, clockwise]
  ExecuteIntent eat: [eat, food, pellet, snack, hungry, gobble, munch, chow, feed, feast, dinner,
    lunch, meal, bite, nibble, devour, dots, grow, bigger, longer, fatten, bulk up, collect]
  ExecuteIntent hunt: [hunt, attack, kill, chase, destroy, go after, take out, take down, cut, trap,
    aggressive, offens, fight, wipe out, eliminate, ambush, prey, ram into, crush, them crash]
  ExecuteIntent avoid: [avoid, away, distance, steer clear, stay clear, escape, flee, dodge, evade,
    far from, wide berth, get out, retreat, back off, out of their way, go near, get near, get close]
  ExecuteIntent survive: [surviv, alive, safe, careful, cautious, die, dying, killed, not to crash,
    don't crash, as long as, one piece, defensive, risk]
  Pause: [pause, break, hold on, hold up, hang on, halt, freeze, wait, time out, timeout, brb,
    be right back, on hold, one sec, a minute, a moment, stop the, stop everything]
  Resume: [resume, unpause, unfreeze, continue, carry on, keep going, keep playing, play on, i'm back,
    back to, left off, where we, moving again]
  Start: [restart, start over, new game, new round, new one, fresh, another, from scratch, reset,
    try again, beginning, from the top, rematch]
  SetAutopilot on: [take over, you drive, you steer, you take, you can, you do, you handle, for me,
    automatic, itself, on its own, computer]
  SetAutopilot off: [myself, manual, let me, i'll, i will, i want to steer, i want to drive, give me
    control, give me back, give me the, hands off, my turn, got this, on my own]
  EnableMusic on: [music, tune, song, soundtrack, beats]
  Status: [status, score, update, report, how are, how am i, how's, how is, rundown, progress,
    stats, situation, how big, how long]
# What the model is shown: an order, and the call or the plain order that it means.
examples:
  bear to the left: Turn left
  you look hungry: ExecuteIntent eat
  hang on a moment: Pause
  take out the other worms: ExecuteIntent hunt
  let me drive: SetAutopilot off
  get away from the enemies: ExecuteIntent avoid
  I'd like a song: EnableMusic on
  whatever you do, don't die: ExecuteIntent survive
  how are we doing: Status
  let's keep going: Resume
  you drive: SetAutopilot on
  another round: Start
  too noisy: EnableMusic off
  swing right: Turn right
  what makes the worm longer: Answer
