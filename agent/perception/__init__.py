"""Turns any observation into a `Percept`. Later parts need not know which reader ran."""
