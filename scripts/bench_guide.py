"""Sixty model-labelled orders, with a model and without. The worm starts each on `hunt`.

The free paraphrases were written by a model that had not seen the guide. Don't tune on them.
"""

import argparse
import csv
from collections import Counter
from pathlib import Path

from agent.models.asker import Asker
from agent.models.settings import ModelSettings
from agent.worm.aims import Intent
from agent.worm.guide import Guide
from agent.worm.guide_file import DEFAULT, load_guide
from agent.worm.helm import Helm

ORDERS = list(
    csv.DictReader((Path(__file__).parent / "data" / "orders.csv").open(encoding="utf-8"))
)


def calls_for(order: str, asker: Asker | None) -> str:
    """Each applied call, as its name and first argument."""
    helm = Helm()
    helm.intent = Intent("hunt")
    lines = Guide(helm, load_guide(DEFAULT.read_bytes())).hear(order, asker)
    calls = [line.ruling.call for line in lines if line.ruling and line.ruling.applied]
    return "; ".join(" ".join(map(str, [x.name, *list(x.args.values())[:1]])) for x in calls)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="smollm2-1.7b")
    name = parser.parse_args().model
    for label, asker in (("No model", None), (name, ModelSettings(name, 120).asker(0))):
        right: Counter[str] = Counter()
        for row in ORDERS:
            calls = calls_for(row["order"], asker)
            right[row["kind"]] += calls == row["calls"]
            if asker and calls != row["calls"]:
                print(f"  {row['order']}: {calls or 'no call'}")
        print(f"{label}: {right.total()} of {len(ORDERS)} right {dict(right)}")


if __name__ == "__main__":
    main()
