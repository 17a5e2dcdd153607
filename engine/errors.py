"""The errors that every edge of the product turns into a plain message."""


class BadInput(Exception):
    """An error that the user can mend. Its message names the cause and is safe to show.

    Example:
        try:
            game = open_game("no-such-game")
        except BadInput as error:
            print(error)
    """

    def __str__(self) -> str:
        """The message, with anything that can't be encoded replaced.

        It may quote half of a surrogate pair from a request, which nothing could send back.
        """
        return super().__str__().encode(errors="replace").decode()


class Busy(BadInput):
    """A limit that everyone shares has been reached. The same request may work later."""
