"""A stand-in for a model that writes a world from a theme."""

import re
from itertools import product


class Author:
    """Gives a sound answer to each question, with names that it has never used."""

    def __init__(self):
        self._words = ("".join(x) + "n" for x in product("bdfgklmprst", "aeiou", "lmrv", "aiou"))

    def name(self):
        return f"{next(self._words)} {next(self._words)}"

    def line(self, label, more="well"):
        name = self.name() + " key" * (label == "Key")
        return f"{label}: {name} | This {name} is {more}.\n"

    def __call__(self, question):
        if "rooms or areas" in question:
            return ", ".join(self.name() for _ in range(6))
        if "Give a Title" in question:
            return f"Title: Salt and Stars\n{self.line('Treasure')}Intro: The tide is in."
        if "an Obstacle" in question:
            tool = self.line("Tool")
            return f"{self.line('Obstacle')}{tool}Action: You pry it with {tool.split()[1]}."
        if "a Password" in question:
            return f"{self.line('Guard')}Password: {next(self._words)}"
        if word := re.search(r"password is (\w+)", question):
            return self.line("Note", word[1])
        if "the Scene" in question:
            return f"Scene: It smells of {self.name()}."
        return self.line("Key" if "a Key" in question else "Container")
