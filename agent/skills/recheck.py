"""When every belief has been acted on and the game isn't won, some belief is wrong."""

from collections.abc import Iterator

from agent.memory import Memory, Place
from agent.skills.base import Bidder, Offer


class Recheck:
    """Sweeps the known places, then the shut exits, and begins again."""

    def __init__(self) -> None:
        self._since: int | None = None
        self._counts: dict[tuple[str, str], int] = {}

    def restart(self) -> None:
        self._since = None

    def __call__(self, memory: Memory) -> Bidder:
        if self._since is None:
            self._since = memory.steps
            self._counts = {key: attempt.count for key, attempt in memory.refused.items()}
        since = self._since

        def bid(place: Place) -> Iterator[Offer]:
            if place.seen_at < since:
                yield Offer("", 0, f"Something may have changed in {place.name}")
            for way in place.exits:
                shut = place.barrier(way)
                if not shut or (
                    shut.refusal and (shut.refusal.needs or shut.refusal.kind == "no_exit")
                ):
                    continue
                if shut.count <= self._counts.get((place.key, shut.command), 0):
                    yield Offer(
                        shut.command,
                        0,
                        f"The way {way} from {place.name} may be open now",
                        again=True,
                    )

        return bid
