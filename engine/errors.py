"""The errors that every edge of the product turns into a plain message."""


class BadInput(Exception):
    """The user can mend this. The message names the cause and is safe to show."""


class Busy(BadInput):
    """A limit that everyone shares has been reached. The same request may work later."""
