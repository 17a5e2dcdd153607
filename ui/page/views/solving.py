"""The solver's card: a hint as far as it has been revealed, or a walkthrough and its search."""

from html import escape
from urllib.parse import quote

from engine.solving.solution import Progress, Solution
from engine.solving.walkthrough_file import as_text
from ui.page.views import maps
from ui.page.views.layout import STEPS, lay_out
from ui.sessions.solving import Solving

MOST_ROOMS = 150
_NEXT = ("", "Which thing?", "Show the command")


def card(solving: Solving | None, game: str, turns: int) -> str:
    """Draw the card, which is empty unless there is a search or a result. `turns` is the game's."""
    if solving is None or (solving.has_ended and not solving.solution):
        return ""
    if not solving.solution:
        body, buttons = _searching(solving), [_button("stop", "Stop the search")]
    elif solving.is_hint:
        body, buttons = _hint(solving, is_stale=turns != solving.turn)
    else:
        body, buttons = _walkthrough(solving.solution, game)
    if solving.solution:
        buttons.append(_button("close", "Close"))
    title = "Hint" if solving.is_hint else "Solver"
    atlas = "" if solving.is_hint or solving.was_played else _map(solving.progress)
    return (
        f'<div class="told" data-key="told"><h3>{title}</h3>{body}'
        f'<div class="actions" data-key="actions">{"".join(buttons)}</div></div>{atlas}'
    )


def _searching(solving: Solving) -> str:
    progress = solving.progress
    if solving.ahead:
        return f"<p>Waiting for {solving.ahead} other search(es) to end.</p>"
    # A hint's progress doesn't tell how many rooms are still to be found.
    news = f"{progress.tried:,} commands tried" if solving.is_hint else progress.summary()
    where = "from where you stand" if solving.is_hint else "from the start"
    return (
        f"<p>Searching {where}, for up to {solving.seconds} s. Your game stays as it is.</p>"
        f'<progress max="{solving.seconds}" value="{progress.seconds:.1f}" aria-label="Search">'
        f'</progress><p class="news">{escape(news) if progress.seconds else "Starting"}</p>'
    )


def _hint(solving: Solving, *, is_stale: bool) -> tuple[str, list[str]]:
    hints = solving.hints
    shown = "".join(f"<li>{escape(hint)}</li>" for hint in hints[: solving.revealed])
    note = '<p class="quiet">This was for where you stood when you asked.</p>' if is_stale else ""
    buttons = [_button("reveal", _NEXT[solving.revealed])] if solving.revealed < len(hints) else []
    return f'<ol class="hints" aria-live="polite">{shown}</ol>{note}', buttons


def _walkthrough(solution: Solution, game: str) -> tuple[str, list[str]]:
    body = (
        f'<p class="news" role="status">{escape(solution.summary())}</p><p class="quiet">This is '
        "search, and not play: the solver can take any move back, which no agent can.</p>"
    )
    if not solution.steps:
        return body, []
    text = quote(as_text(solution, game))
    link = (
        f'<a class="chip" href="data:text/plain;charset=utf-8,{text}" '
        f'download="{escape(game)}-walkthrough.txt">Download as text</a>'
    )
    return body, [_button("play", "Play it in a new game"), link]


def _button(action: str, label: str) -> str:
    return (
        f'<button type="button" class="chip" data-key="{action}" data-solver="{action}">'
        f"{label}</button>"
    )


def _map(progress: Progress) -> str:
    """The rooms that the search has reached."""
    doors: dict[str, list[maps.Door]] = {room: [] for room in progress.rooms}
    for (room, way), to in progress.passages.items():
        if room in doors and all(door.to != to for door in doors[room]):
            doors[room].append(maps.Door(way, to, "" if way in STEPS else "assumed"))
    if not doors:
        return ""

    def exits(room: str) -> list[tuple[str, str]]:
        return [(door.way, door.to) for door in doors[room] if door.to in doors]

    cells = lay_out(doors, exits, MOST_ROOMS)
    spots = {room: maps.Spot(progress.rooms[room], doors[room]) for room in cells}
    drawn = maps.draw(spots, cells, f"The solver's map of {len(doors)} rooms")
    return f'<div class="found" data-key="map">{drawn}</div>'
