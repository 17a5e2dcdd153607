"""What the guide says about the game and an order. Code writes it, so it is always true."""

from agent.worm.agenda import OrderProgress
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
    """Say what a new order will do, and why nothing will happen if the worm is dead or paused."""
    text = f"I'll {in_words(steps)}.".replace("I'll not", "I won't")
    if not helm.arena.alive:
        return f"{text} The worm is dead: say restart for a new game."
    stands = helm.live and not helm.running and all(step.tool != "Pause" for step in steps)
    return f"{text} The game is paused: say resume to go on." if stands else text


def progress(helm: Helm, made: OrderProgress, promised: str) -> str:
    """Say which steps were done, refused or dropped. Returns "" if there is nothing to tell."""
    done = [Step(ruling.call) for ruling in made.rulings if ruling.applied]
    refused = next((ruling for ruling in made.rulings if not ruling.applied), None)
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
