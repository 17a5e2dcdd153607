"""How often each command has been tried, in a table of a fixed size."""

SIZE = 2**23
AGAIN = (0, 3, 4, 4.5, 5, 5.5, 6, 6.5, 7, 7.5, 8)
"""What is added to a command's cost, by how often it has been tried. The last goes on."""
REFUSED_AGAIN = (0, 1, 1, 1.5, 2, 2, 2.5, 2.5, 3, 3, 3.5, 3.5, 4, 4, 4.5, 4.5, 5, 6)
"""The whole cost of a command that the author refused, which may work once something changes."""
OTHERS_SHARE = 1.5
"""What is added to the cost of a guess that falls to another job."""


class Tries:
    """Two commands may share an entry, which only makes one of them wait longer."""

    def __init__(self, job: int, jobs: int) -> None:
        """The guesses are shared out among the jobs of a search, and this is for one of them."""
        self._job, self._jobs = job, jobs
        self._counts, self._stamps = bytearray(SIZE), bytearray(SIZE)
        self._stamp, self._is_guessing, self._is_hindered = 0, False, False

    def begin(self, situation: int, effort: float, *, is_hindered: bool) -> None:
        """Say in what situation the next commands are tried. None is tried twice running in one.

        Args:
            is_hindered: A good command may fail here, so the tries are counted apart.
        """
        self._is_hindered = is_hindered
        self._stamp = 1 + situation % 255
        self._is_guessing = effort > 1

    def is_due(self, spare: float, key: tuple[int, ...], again: tuple[float, ...] = AGAIN) -> bool:
        """Whether the effort to spare pays for one more try. If so, it is counted."""
        index = (hash(key) + self._is_hindered) % SIZE
        count = self._counts[index]
        if count >= len(again):
            count = len(again) - 1
        if again[count] > spare or self._stamps[index] == self._stamp:
            return False
        is_anothers = self._is_guessing and index % self._jobs != self._job
        if is_anothers and again[count] + OTHERS_SHARE > spare:
            return False
        self._counts[index], self._stamps[index] = min(count + 1, len(again) - 1), self._stamp
        return True
