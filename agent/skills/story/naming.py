"""Wording a command so that a parser will take it."""

from agent.memory import Place


def worded(verb: str, thing: str, place: Place) -> str:
    """By its last word, which a parser is likeliest to know; in full once that proves ambiguous."""
    head = thing.split()[-1]
    tried = place.tried.get(f"{verb} {head}")
    alike = {x for x in (*place.things, *place.scenery) if x.endswith(f" {head}")}
    unclear = tried and ("do you mean" in tried.text.lower() or (tried.refusal and len(alike) > 1))
    return f"{verb} {thing if unclear else head}"


def absent(place: Place) -> set[str]:
    """Words that the game has said name nothing here."""
    return {
        attempt.command.split()[-1]
        for attempt in place.tried.values()
        if attempt.refusal and attempt.refusal.kind == "no_item" and attempt.command.count(" ") == 1
    }
