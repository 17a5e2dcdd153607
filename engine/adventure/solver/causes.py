"""Why something is out of reach, followed back to the cause that an author can mend."""

from collections.abc import Iterator

from engine.adventure.play.rules import ENTERING, Rulebook
from engine.adventure.solver.reach import LIGHT, WIN, Aim, Reach, ReachStep
from engine.adventure.solver.space import Space
from engine.words import listing

MOST = 20
"""Findings of one kind."""
NO_ENDING = "There is no way to have the ending"
"""How `why_not` begins for an ending."""
_NAMED = {
    "has": "{name}",
    "near": "{name} at hand",
    "room": "being in {name}",
    "sight": "light in {name}",
    "flag": 'the deed "{name}"',
    "cleared": 'the flag "{name}" cleared',
    "open": "{name} open",
    "passable": "{name} open",
    "unsealed": "{name} unlocked",
    "unlocked": "{name} unlocked",
    "shown": "{name} revealed",
    "lit": "{name} lit",
    "worn": "{name} worn",
    "in": "{name} in {place}",
    "more": "a higher {name}",
    "less": "a lower {name}",
    "ending": 'the ending "{name}"',
    "any": "a way to {name}",
}
_FAILURES = {
    "has": "{name} can't be had.",
    "near": "{name} can't be reached.",
    "room": "{name} can't be reached.",
    "flag": 'The deed "{name}" can\'t be done.',
    "any": "There is no way to {name}.",
    "ending": f'{NO_ENDING} "{{name}}".',
}
_NO_RULE = "no rule that leaves the player alive"
_DEAD_ENDS = {
    "flag": f'The flag "{{name}}" is set by {_NO_RULE}.',
    "cleared": f'The flag "{{name}}" is cleared by {_NO_RULE}.',
    "unsealed": f"{{name}} is locked, and {_NO_RULE} unlocks it.",
    "unlocked": f"{{name}} is locked, has no key, and {_NO_RULE} unlocks it.",
    "shown": f"{{name}} is hidden, and {_NO_RULE} reveals it.",
    "lit": f"{{name}} is out, and {_NO_RULE} lights it.",
    "in": f"{{name}} can't be carried, and {_NO_RULE} moves it to {{place}}.",
    "more": f"The counter {{name}} is raised by {_NO_RULE}.",
    "less": f"The counter {{name}} is lowered by {_NO_RULE}.",
    "ending": "No rule has `end: {name}`, and the ending has no `when`.",
}


def obstacles(reach: Reach) -> list[str]:
    """Why the win is out of reach: one cause for each part that is."""
    parts = [need for step in reach.steps[WIN] for need in step.needs if need not in reach.reached]
    return list(dict.fromkeys(why_not(reach, aim) for aim in parts[:MOST]))


def why_not(reach: Reach, aim: Aim) -> str:
    """Explain why an aim is out of reach, by following what it lacks to a circle or a dead end."""
    trail = {aim: None}
    last = aim
    while (need := _lacking(reach, last)) and need not in trail:
        trail[last := need] = None
    aims = list(trail)
    cause = _circle(reach, aims[aims.index(need) :]) if need else _dead_end(reach, aims)
    if aim.kind == "hands":
        return cause
    failure = _FAILURES.get(aim.kind, f"There is no way to have {_NAMED[aim.kind]}.")
    between = [link for link in aims[1:] if link.kind in ("has", "flag") and link.name != aim.name]
    if len(between) >= 5:
        between = [*between[:3], between[-1]]
    chain = f"It needs {', which needs '.join(map(_word, between))}." if between else ""
    return " ".join(filter(None, [_word(aim, failure), chain, cause]))


def _word(aim: Aim, wording: str = "") -> str:
    """An aim in words, by the given template or the usual one for its kind."""
    return (wording or _NAMED[aim.kind]).format(name=aim.name, place=aim.place)


def _lacking(reach: Reach, aim: Aim) -> Aim | None:
    """The first thing missing from the most promising way to bring it about."""
    steps = _frontier(reach, aim) if aim.kind == "room" else reach.steps.get(aim, [])
    has, near = Aim("has", aim.name), Aim("near", aim.name)
    if aim == has and not reach.spec.item(aim.name).portable:
        return None
    if aim == has and near not in reach.reached:
        return near
    if aim == near:
        gifts = [step for step in reach.steps.get(has, []) if not step.command]
        steps = [step for step in steps if step.needs != (has,)] or gifts
    missing = [[need for need in step.needs if need not in reach.reached] for step in steps]
    return min(missing, key=len)[0] if missing else None


def _frontier(reach: Reach, room: Aim) -> list[ReachStep]:
    """The nearest ways, on a route to this room, that start from where the player can get."""
    passed, waiting = {room}, [room]
    for aim in waiting:
        steps = reach.steps.get(aim, [])
        if found := [step for step in steps if step.needs[0] in reach.reached or not step.command]:
            return found
        fresh = sorted({step.needs[0] for step in steps} - passed)
        waiting += fresh
        passed.update(fresh)
    return []


def _circle(reach: Reach, aims: list[Aim]) -> str:
    """Explain a circle of aims, each of which needs the next."""
    keys = [aim.name for aim in aims if aim.kind == "has"]
    boxes = [aim.name for aim in aims if aim.kind == "unlocked" and reach.spec.item(aim.name).holds]
    kinds = {aim.kind for aim in aims}
    if LIGHT in aims and (dark := [aim.name for aim in aims if aim.kind == "sight"]):
        return f"{dark[0]} is dark, and the only light can't be had without seeing there."
    if keys and not kinds & {"rule", "flag"}:
        if len(keys) == 1 and boxes:
            return f"{keys[0]} is shut in {boxes[0]}, which it opens."
        if len(keys) == 1 and kinds <= {"has", "near"}:
            return f"{keys[0]} can be had only by a player who has it already."
        if len(keys) == 1:
            return f"{keys[0]} lies behind the door it opens."
        lock = "lock" if boxes else "door"
        return f"{listing(keys[:MOST])} each lie behind a {lock} that another of them opens."
    names = list(dict.fromkeys(_word(aim) for aim in aims if aim.kind in _NAMED))[:MOST]
    if len(names) == 1:
        return f"The only way to {names[0]} needs that very thing."
    return f"These each wait for another: {listing(names)}."


def _dead_end(reach: Reach, aims: list[Aim]) -> str:
    """Explain why nothing brings about the last of a chain of aims."""
    spec, (kind, name, _) = reach.spec, aims[-1]
    if kind == "hands":
        return f"{name} items are needed at once, and only {spec.carry_limit} can be carried."
    if kind == "light":
        room = next(aim.name for aim in reversed(aims) if aim.kind == "sight")
        advice = "Give an item `light: true`, or make `dark` a condition, as in `dark: {has: X}`."
        return f"{room} is dark, and nothing gives light. {advice}"
    if kind == "room":
        for room, details in spec.rooms.items():
            for direction, way in details.ways.items():
                if way.to == name and Aim("room", room) in reach.reached:
                    return f'A rule always refuses "go {direction}" in {room}.'
        lying = [f", where {aim.name} lies" for aim in aims[-2:-1] if aim.kind == "near"]
        return f"No exits lead from {spec.start} to {name}{''.join(lying)}."
    if kind == "has" and not spec.item(name).portable:
        return f"{name} is fixed or a container, so it can't be carried."
    if kind == "has" and Aim("near", name) in reach.reached:
        return f'A rule always answers "take {name}", and none gives it.'
    return _word(aims[-1], _DEAD_ENDS.get(kind, f"{{name}} is brought into play by {_NO_RULE}."))


def deadlock(reach: Reach, book: Rulebook, space: Space) -> str:
    """Explain a world in which all is within reach, and yet no order of moves wins."""
    plan = reach.plan()
    stuck = next((step for step in plan if not space.has_seen(step.aim)), plan[-1])
    needs = list(dict.fromkeys(_spelt_out(reach, stuck)))
    what = "The win" if stuck.aim == WIN else _word(stuck.aim)
    if needs:
        needed = listing([_word(need) for need in needs[:MOST]])
        start = (
            f"{what[:1].upper()}{what[1:]} takes {needed}, and no order of moves brings it about"
        )
    else:
        start = "No order of moves wins"
    suspects = dict.fromkeys(_suspects(reach, book, plan[: plan.index(stuck) + 1], needs))
    return " ".join([f"{start}.", *list(suspects)[:5]])


def _spelt_out(reach: Reach, step: ReachStep) -> Iterator[Aim]:
    """A step's needs, with each rule, lock or ending replaced by what that needs in turn."""
    for need in step.needs:
        if need.kind in ("rule", "unsealed", "ending", "any"):
            yield from _spelt_out(reach, reach.reached[need])
        elif need.kind in _NAMED:
            yield need


def _suspects(
    reach: Reach, book: Rulebook, plan: list[ReachStep], needs: list[Aim]
) -> Iterator[str]:
    """A sentence on each rule, one-way passage or ending that may be what spoils the plan."""
    spec = reach.spec
    things = {step.aim.name for step in plan if step.aim.kind in ("has", "near")}
    for rule in spec.rules:
        for name in (*rule.then.consume, *rule.then.hide):
            if name in things:
                yield f'{name} is used up by the rule on "{(*rule.on, *rule.after)[0]}".'
    target = next((need for need in needs if need.kind == "room"), Aim("room", spec.start))
    leading, waiting = {target}, [target]
    for aim in waiting:
        fresh = {step.needs[0] for step in reach.steps[aim] if step.command} - leading
        waiting += fresh
        leading |= fresh
    for aim, needed, command in plan:
        room = needed[0].name if aim.kind == "room" and command else ""
        if room and command and needed[0] in leading and aim not in leading:
            yield f'"{command}" from {room} is a one-way passage, which cuts off {target.name}.'
        if command and aim.kind != "rule" and book.local(command, room):
            where = f" in {room}" if room else ""
            yield f'A rule on "{command}" can stand in the way{where}.'
    for moment, entries in book.moments.items():
        if any(entry.rule.then.ending or entry.rule.then.stop for entry in entries):
            where = f" {moment.room}" if moment.name == ENTERING and moment.room else ""
            yield f'A rule on "{moment.name}{where}" can end the game or stop the player first.'
    for name, ending in spec.endings.items():
        if ending.when and not spec.wins(name):
            yield f'The ending "{name}" can come first.'
