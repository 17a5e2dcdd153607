"""What the guide says of the game and of an order. Code words it, so that it is true."""

from agent.worm.agenda import Progress
from agent.worm.helm import Helm
from agent.worm.steps import Step, in_words
from engine.worm.senses import sense

_DOING = {"eat": "eating", "hunt": "hunting", "avoid": "avoiding rivals", "survive": "playing safe"}


def state(helm: Helm) -> str:
    if not helm.arena.alive:
        return "dead"
    doing = _DOING[helm.pursuit] if helm.pursuit else "steered by hand"
    return doing if helm.running else "paused"


def report(helm: Helm) -> str:
    rivals = sense(helm.arena).rivals
    near = f"the nearest rival {rivals[0].distance:.0f} px off" if rivals else "no rival near"
    return f"The score is {helm.arena.player.score}, and the worm is {state(helm)}, with {near}."


def promise(helm: Helm, steps: list[Step]) -> str:
    """For an order just begun, with the reason if the player will see nothing come of it."""
    text = f"I'll {in_words(steps)}.".replace("I'll not", "I won't")
    if not helm.arena.alive:
        return f"{text} The worm is dead: say restart for a new game."
    stands = helm.live and not helm.running and all(step.tool != "Pause" for step in steps)
    return f"{text} The game is paused: say resume to go on." if stands else text


def progress(helm: Helm, made: Progress, promised: str) -> str:
    """What was done and what was dropped; nothing if nothing was."""
    done = [Step(x.call) for x in made.rulings if x.applied]
    refused = next((x for x in made.rulings if not x.applied), None)
    now = [step for step in done if step.tool != "Status"]
    if promised and not (refused or made.dropped):
        parts = [promised]
    else:
        parts = [f"Now I'll {in_words(now)}."] if now else []
    if len(now) < len(done):
        parts.append(report(helm))
    if refused:
        parts.append(f"I can't {Step(refused.call)}. {refused.note.rstrip('.')}.")
    if made.dropped:
        so = f"{made.cause}, so" if made.cause else "So"
        parts.append(f"{so} I dropped the rest: {in_words(made.dropped)}.")
    return " ".join(parts)
