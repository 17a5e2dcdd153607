"""The errors that every edge of the product turns into a plain message."""


class BadInput(Exception):
    """The user can mend this. The message names the cause and is safe to show."""

    def __str__(self) -> str:
        """It may quote half of a surrogate pair from a request, which nothing could send back."""
        return super().__str__().encode(errors="replace").decode()


class Busy(BadInput):
    """A limit that everyone shares has been reached. The same request may work later."""
