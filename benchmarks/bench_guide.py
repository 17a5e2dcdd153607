"""Model-labelled orders, with a model and without. Tune on orders.csv, never on the held-out ones.

A row's `calls` are the calls that must be made, in order and with no others: a tool, some of its
arguments, and after @ the second at which it is due. A bar parts answers that are equally right.
The guide's question before a restart gets a yes. Any other question counts as no call.
"""

import argparse
import csv
import statistics
import time
from collections import Counter
from pathlib import Path
from typing import Any

from agent.models.asker import Asker
from agent.models.settings import NO_MODEL, ModelSettings
from agent.worm.headless import Flight
from agent.worm.helm import Helm
from engine.tools import Call

DATA = Path(__file__).parent / "data"
DEADLINE = 300


def flight_in(state: Any) -> Flight:
    """Start a game in `state`. It has no rivals, so that no death cuts an order short."""
    flight = Flight(Helm(rivals=0), "eat" if state in ("paused", "manual") else state)
    flight.helm.tick()
    flight.helm.running, flight.helm.autopilot = state != "paused", state != "manual"
    return flight


def fits(label: str, at: float, call: Call) -> bool:
    words, _, due = label.partition("@")
    name, *values = words.split()
    given = [
        f"{value:g}" if isinstance(value, float) else str(value) for value in call.args.values()
    ]
    on_time = not due or abs(at - float(due)) < 0.2
    return name == call.name and set(values) <= set(given) and on_time


def is_right(labels: str, calls: list[tuple[float, Call]]) -> bool:
    for answer in labels.split("|"):
        expected = [label for label in answer.split(";") if label.strip()]
        if len(expected) != len(calls):
            continue
        if all(fits(label, at, call) for label, (at, call) in zip(expected, calls, strict=True)):
            return True
    return False


def measure(rows: list[dict[str, str]], asker: Asker | None) -> None:
    tally: Counter[str] = Counter()
    waits = []
    for row in rows:
        flight, started = flight_in(row["state"]), time.perf_counter()
        flight.guide.hear(row["order"], asker)
        asked = bool(asker and asker.collect())
        if asked:
            waits.append(time.perf_counter() - started)
        flight.run(0, finish=True)
        if "Start" not in row["calls"]:
            restarted = any(call.name == "Start" for _, call in flight.calls)
            tally["mistaken restarts"] += restarted
            tally["needless questions about a restart"] += offers_restart(flight)
        elif offers_restart(flight):
            flight.guide.hear("yes", None)
        right = is_right(row["calls"], flight.calls)
        tally["right"] += right
        tally[f"right, {row['kind']}"] += right
        tally["right, by the model"] += right and asked
        tally["wrong calls"] += bool(flight.calls) and not right
        if asker and not right:
            print(
                f"  {row['order']}: {' '.join(line.text for _, line in flight.lines)}", flush=True
            )
    print(f"{asker.model.name if asker else 'No model'}, {len(rows)} orders:")
    print("".join(f"  {key}: {count}\n" for key, count in sorted(tally.items())), end="")
    if waits:
        print(f"  put to the model: {len(waits)}, median {statistics.median(waits):.1f} s")


def offers_restart(flight: Flight) -> bool:
    return any(step.tool == "Start" for step in flight.guide.offering)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="smollm3-3b")
    parser.add_argument("--orders", type=Path, default=DATA / "orders-held-out.csv")
    given = parser.parse_args()
    rows = list(csv.DictReader(given.orders.read_text("utf-8").splitlines()))
    measure(rows, None)
    if given.model != NO_MODEL:
        measure(rows, ModelSettings(given.model, DEADLINE).asker(0))


if __name__ == "__main__":
    main()
