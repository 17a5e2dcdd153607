"""A stand-in for a model that writes a world from a theme."""

from itertools import product


class Author:
    """Gives a sound answer to each question, with names that it has never used."""

    def __init__(self):
        self._words = ("".join(x) + "n" for x in product("bdfgklmprst", "aeiou", "lmrv", "aiou"))

    def name(self):
        return f"{next(self._words)} {next(self._words)}"

    def line(self, label, more="well"):
        name = self.name()
        return f"{label}: {name} | This {name} is {more}.\n"

    def __call__(self, question):
        if "places in it" in question:
            return ", ".join(self.name() for _ in range(6))
        if "Give a title" in question:
            return f"Title: Salt and Stars\n{self.line('Thing')}Intro: The tide is in."
        if "blocks the way" in question:
            cleared = f"Cleared: You pry it off like {self.name()}."
            return self.line("Obstacle") + self.line("Tool") + cleared
        if "password" in question:
            word = next(self._words)
            return f"{self.line('Guard')}Password: {word}\n{self.line('Writing', word)}"
        if "Describe" in question:
            return f"Scene: It smells of {self.name()}."
        return self.line("Thing")
