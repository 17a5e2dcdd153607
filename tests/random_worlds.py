"""Small random worlds that use every feature, and every command that a player could try in one."""

import random

ROOMS, LOOSE, FLAGS = ["A", "B", "C"], ["key", "gem"], ["f", "g"]
FEATURES = "box hook cloak lamp door exit counter any turn entering after wild friend ending limit"
LATER_FEATURES = "or awards"
"""Only a world that is asked for them has these, so the others stay as their seeds made them."""
BOOKKEEPING = ("turn", "visited", "arrived", "arrivals", "talks")


class RandomWorld:
    def __init__(self, seed, later=False):
        self.chance = chance = random.Random(seed)
        self.uses = set(chance.sample(FEATURES.split(), chance.randint(2, 4)))
        if later:
            self.uses |= self.one([{"or"}, {"or", "awards", "friend"}, {"awards", "friend"}])
        self.loose = [*LOOSE, *sorted(self.uses & {"cloak", "lamp"})]
        self.holders = sorted(self.uses & {"box", "hook"})
        self.opening = sorted(self.uses & {"box", "door"})
        self.rooms = {name: {"exits": {}, "items": []} for name in ROOMS}
        self.items, self.rules = {}, [{"on": "pray", "then": {"set": "f"}}]
        self.data = {"start": "A", "rooms": self.rooms, "items": self.items, "rules": self.rules}
        self.lay_out()
        self.furnish()
        self.write_rules()
        self.data["goal"] = {"has": "gem"} | self.condition() | self.condition()
        if "limit" in self.uses or self.uses & {"counter", "turn"}:
            self.data["turn_limit"] = chance.randint(3, 7)
        if self.maybe(0.35):
            self.data["carry_limit"] = chance.randint(1, 2)

    def maybe(self, odds=0.5):
        return self.chance.random() < odds

    def one(self, choices):
        return self.chance.choice(list(choices))

    def lay_out(self):
        rooms = self.rooms
        rooms["A"]["exits"]["north"], rooms["B"]["exits"]["east"] = {"to": "B"}, {"to": "C"}
        for name in "BC":
            if self.maybe(0.8):
                rooms[name]["exits"]["south"] = {"to": "A"}
        if self.maybe(0.4):
            rooms[self.one("BC")] |= self.one(
                [{"needs": "key"}, {"needs": "key"}, {"locked": True}]
            )
        if "door" in self.uses:
            rooms["A"]["exits"]["north"]["door"] = "door"
            self.items["door"] = self.one([{}, {"needs": "key"}, {"locked": True}])
        if "exit" in self.uses:
            extra = {"when": self.condition(), "hidden": self.maybe()}
            rooms["B"]["exits"]["east"] |= self.one([{"needs": "key"}, extra])
        if "lamp" in self.uses:
            rooms[self.one(ROOMS)]["dark"] = self.one([True, True, {"has": "key"}])

    def furnish(self):
        items, lists = self.items, [room["items"] for room in self.rooms.values()]
        details = {
            "box": {
                "portable": self.maybe(),
                "needs": self.one([[], "key"]),
                "open": self.maybe(0.2),
            },
            "hook": {"supporter": True},
            "cloak": {"wearable": True},
            "lamp": self.one([{"lit": False}, {"lit": True}, {"light": True}]),
        }
        items |= {name: details[name] for name in sorted(self.uses & details.keys())}
        for name in self.holders:
            self.one(lists).append(name)
        lists += [items[name].setdefault("contains", []) for name in self.holders]
        lists += [lists[0], self.data.setdefault("carrying", [])]
        gift = self.one(LOOSE) if "friend" in self.uses else None
        for name in self.loose:
            if name == "cloak" and self.maybe():
                items[name]["worn"] = True
            elif name != gift:
                self.one(lists).append(name)
        if gift:
            ann = {"room": self.one(ROOMS), "topics": {"rain": {}, "luck": {}}}
            ann["gives"] = {gift: {"about": "rain", "when": self.condition(0.5)}}
            ann["clues"] = {"tip": {"about": self.one(["rain", "luck"]), "say": "So.", "set": "g"}}
            ann["unlocks"] = {"C": {"about": "luck", "when": {"asked": "rain"}}}
            if "awards" in self.uses:
                ann["clues"]["aside"] = {"about": "luck", "say": "Hm.", "when": self.condition()}
                for key in ("topics", "gives", "clues", "unlocks"):
                    for details in ann[key].values():
                        details["score"] = self.one([0, 1, 2])
            self.data["characters"] = {"Ann": ann, "Bob": {"room": self.one(ROOMS)}}

    def write_rules(self):
        uses, thing = self.uses, self.one(self.loose)
        commands = ["sing", "sing", f"rub {thing}", "go north", "go east", f"take {thing}"]
        commands += [f"drop {thing}", *(f"open {x}" for x in self.opening), "wait"]
        self.rules.append({"on": "dance", "when": self.condition(), "then": {"set": "g"}})
        for _ in range(self.chance.randint(1, 3)):
            rule = {"on": self.one(commands), "when": self.condition(0.8), "once": self.maybe(0.2)}
            body = [
                {"then": self.effect()},
                {"then": self.effect(), "else": "No."},
                {"else": "No."},
            ]
            self.rules.append(rule | self.one(body))
        triggers = {
            "any": {"on": "any", "except": self.one([[], ["go"], ["go north", "wait"], ["take"]])},
            "turn": {"on": "each turn"},
            "entering": {"on": f"entering {self.one(ROOMS)}"},
            "after": {"after": self.one(commands)},
            "wild": {"on": self.one(["rub anything", "drop anything", "take anything"])},
        }
        for name in sorted(uses & triggers.keys()):
            then = self.effect() | ({"stop": self.maybe()} if name == "any" else {})
            self.rules.append(triggers[name] | {"when": self.condition(), "then": then})
        if "counter" in uses:
            self.data["counters"] = {"n": 0}
            self.rules.append({"on": "count", "then": {"add": {"n": 1}}})
        if "ending" in uses:
            when = self.condition() | self.condition() | {"done": "f"}
            self.data["endings"] = {"early": {"when": when, "win": self.maybe()}}

    def condition(self, odds=1):
        if "or" in self.uses and self.maybe(0.4):
            return {"any_of": [self.clause(), self.clause() | self.clause(0.4)]} | self.clause(0.2)
        return self.clause(odds)

    def clause(self, odds=1):
        one, thing = self.one, self.one(self.loose)
        choices = [{"has": thing}, {"has": thing}, {"lacks": "key"}, {"at": one(ROOMS)}]
        choices += [{"done": one(FLAGS)}, {"not_done": one(FLAGS)}, {"not_at": one(ROOMS)}]
        choices += [{one(["in", "not_in"]): {"key": one(ROOMS + self.holders * 2)}}]
        choices += [{one(["open", "closed", "locked", "unlocked"]): x} for x in self.opening]
        if "cloak" in self.uses:
            choices += [{"wearing": "cloak"}, {"not_wearing": "cloak"}]
        if "lamp" in self.uses:
            choices += [{"lit": "lamp"}, {"unlit": "lamp"}, {"dark": self.maybe()}]
        if "counter" in self.uses:
            counts = {one(["n", "n", "score"]): one([1, 2])}
            choices += [{one(["at_least", "at_most", "exactly"]): counts}] * 3
        if "awards" in self.uses:
            choices += [{one(["at_least", "at_least", "at_most"]): {"score": one([1, 2, 3])}}] * 2
        return one(choices) if self.maybe(odds) else {}

    def effect(self):
        one, thing = self.one, self.one(self.loose)
        choices = [{"set": one(FLAGS)}, {"clear": one(FLAGS)}, {"consume": "key"}, {"say": "Hm."}]
        choices += [{key: thing} for key in ("give", "hide", "reveal")]
        choices += [{key: one(ROOMS)} for key in ("go", "unlock", "lock")]
        choices += [{"move": {thing: one(ROOMS + self.holders)}}, {"lose": True}, {"score": 1}]
        choices += [{one(["open", "close", "lock", "unlock"]): x} for x in self.opening]
        if "lamp" in self.uses:
            choices += [{one(["light", "extinguish"]): "lamp"}]
        if "counter" in self.uses:
            choices += [{"add": {"n": one([1, -1])}}, {"set_to": {"n": 0}}]
        if "friend" in self.uses:
            choices += [{"move": {"Ann": one(ROOMS)}}]
        return one(choices) | one(choices)


def all_commands(game):
    seen = game.observe()
    things = [*seen.objects, *seen.inventory]
    yield from "north south east west pray sing dance count wait look".split()
    yield from ("take all", "drop all", "open north", "open east", "talk to Bob", "rub nothing")
    if "Ann" in seen.people:
        yield from (f"ask Ann about {x}" for x in ("rain", "luck", "rain and luck"))
    own = {"cloak": "wear remove", "lamp": "light extinguish"}
    own |= dict.fromkeys(("box", "door"), "open close lock unlock")
    for thing in things:
        yield from (f"{verb} {thing}" for verb in f"take drop rub {own.get(thing, '')}".split())
        yield from (f"put {thing} {x}" for x in ("in box", "on hook") if x[3:] in things)
