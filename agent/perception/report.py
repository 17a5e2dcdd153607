"""Reading a game that reports its state. All that it reports is certain."""

from agent.perception.command import Command, parse
from agent.perception.percept import Expectations, Percept, View, perceive
from agent.priors import VERBS
from engine.game import Observation


class ReportReader:
    """Copies the room, things and inventory that an observation lists into a percept."""

    def __init__(self) -> None:
        self._turn = 0

    def suits(self, opening: Observation) -> bool:
        return opening.room is not None

    def read(
        self, command: Command | None, seen: Observation, expected: Expectations, opening: bool
    ) -> Percept:
        refusal, exits, held = seen.correction, seen.exits or (), seen.inventory or ()
        names = (*expected.here.things, *expected.inventory)
        meant = parse(seen.command, names) if seen.command else None
        if meant and meant.verb == "undo" and not refusal:
            command = meant = None  # The world changed, but by nothing that could be done again.
        if meant and meant.words == ("restart",) and not refusal and seen.turn == 0:
            command, meant, opening = None, None, True
        # A question such as "Which do you mean?" is about the noun.
        unheard = refusal and refusal.kind == "unknown" and not refusal.message.endswith("?")
        # A world lets no turn pass for a verb that it has no use for.
        is_free = refusal and refusal.kind == "refused" and seen.turn == self._turn
        is_idle = is_free and meant and meant.thing and not seen.text.startswith("Not quite")
        self._turn = seen.turn
        view = View(
            key=f"{seen.room} (dark)" if seen.dark else seen.room or "",
            known=not seen.dark,
            dark=seen.dark,
            name=seen.room or "",
            description=seen.description or "",
            exits=exits,
            ways=dict.fromkeys(exits, 1.0),
            things=dict.fromkeys(seen.objects or (), 1.0),
            fixtures=seen.fixtures,
            closed=seen.closed,
            people=seen.people,
            reported=True,
        )
        return perceive(
            seen,
            command,
            view=view,
            opening=opening,
            meant=meant or command,
            correction=refusal,
            unknown_words=(command.stem,)
            if command and ((unheard and not meant) or is_idle)
            else (),
            changed=bool(meant and not refusal and meant.stem not in VERBS["routine"]),
            fatal=float(seen.outcome == "lost" and seen.turns_left != 0),
            inventory=dict.fromkeys(held, 1.0),
        )
