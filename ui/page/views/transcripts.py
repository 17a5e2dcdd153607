"""What an author reads of a link: the lines that did nothing, and then each player's games."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from html import escape
from typing import get_args

from engine.game import Fault
from engine.words import clip
from ui.sessions.store.links import Link
from ui.sessions.store.transcripts import Miss, PlayedLine, Transcript

NOT_UNDERSTOOD: tuple[Fault, ...] = ("unknown", "no_item")
"""The game didn't follow the words, or found nothing that they name."""
REFUSED: tuple[Fault, ...] = tuple(kind for kind in get_args(Fault) if kind not in NOT_UNDERSTOOD)
MOST_MISSES = 2000
LONGEST_ANSWER = 300


def report(
    link: Link,
    not_understood: Sequence[Miss],
    refused: Sequence[Miss],
    transcripts: Sequence[Transcript],
) -> str:
    state = "Withdrawn" if link.withdrawn else "Open"
    about = (
        f'<p class="quiet">{state} · made {_time(link.made)} · {_count(link.players, "player")}.'
        " Reload for the latest.</p>"
    )
    if not transcripts:
        return f'{about}<p class="notice">Nobody has typed anything yet.</p>'
    return (
        f'{about}<section class="card" id="not-understood"><h2>Not understood</h2>'
        f"{_misses(not_understood)}</section>"
        '<details class="card" id="refused"><summary><h2>Understood, but refused</h2> '
        f'<span class="quiet">{_count(sum(miss.times for miss in refused), "line")}</span>'
        f"</summary>{_misses(refused)}</details>"
        f'<section class="card" id="transcripts"><h2>Transcripts</h2>'
        f"{_transcripts(link, transcripts)}</section>"
    )


def _misses(misses: Sequence[Miss]) -> str:
    """A table with a row for each wording, the commonest first."""
    if not misses:
        return '<p class="quiet">None.</p>'
    by_wording = defaultdict[str, list[Miss]](list)
    for miss in misses:
        by_wording[miss.wording].append(miss)
    groups = sorted(by_wording.values(), key=lambda group: -sum(miss.times for miss in group))
    cut = f'<p class="quiet">Only the {MOST_MISSES:,} commonest are counted here.</p>'
    return (
        '<table class="misses"><thead><tr><th>Typed</th><th>Times</th><th>Players</th>'
        "<th>Where, and what the game said</th></tr></thead>"
        f"<tbody>{''.join(map(_wording, groups))}</tbody></table>"
        f"{cut if len(misses) >= MOST_MISSES else ''}"
    )


def _wording(group: Sequence[Miss]) -> str:
    players = {player for miss in group for player in miss.players}
    places = "".join(
        f"<p><b>{escape(miss.place)}</b>{f' ×{miss.times}' if len(group) > 1 else ''}: "
        f"{escape(clip(miss.said, LONGEST_ANSWER))}</p>"
        for miss in group
    )
    return (
        f'<tr><th scope="row">{escape(group[0].wording)}</th>'
        f'<td data-label="Times">{sum(miss.times for miss in group)}</td>'
        f'<td data-label="Players">{len(players)}</td><td>{places}</td></tr>'
    )


def _transcripts(link: Link, transcripts: Sequence[Transcript]) -> str:
    """A heading for each game. The page fetches a game's lines when it is opened."""
    games, parts = Counter[int](), []
    for transcript in transcripts:
        player, summary = transcript.player, transcript.summary
        games[player] += 1
        name = f"Player {player}" + (f", game {games[player]}" if games[player] > 1 else "")
        facts = [_count(summary.steps, "line")]
        if summary.score is not None:
            most = f" of {summary.max_score}" if summary.max_score else ""
            facts.append(f"score {summary.score}{most}")
        if summary.outcome != "playing":
            facts.append(summary.outcome)
        facts.append(_time(transcript.changed))
        parts.append(
            f'<details><summary><b>{name}</b> <span class="quiet">{" · ".join(facts)}</span>'
            f'</summary><div class="transcript">{_more(link, transcript.game, 0)}</div></details>'
        )
    return "".join(parts)


def lines(link: Link, game: int, shown: Sequence[PlayedLine], *, has_more: bool) -> str:
    """A stretch of one transcript, and a button for the next if there is one."""
    more = _more(link, game, shown[-1].number + 1) if has_more else ""
    return "".join(map(_line, shown)) + more


def _line(line: PlayedLine) -> str:
    parts = [f"<p>{escape(text)}</p>" for text in line.said.splitlines() if text]
    if line.typed is not None:
        mark = " <mark>not understood</mark>" if line.fault in NOT_UNDERSTOOD else ""
        parts.insert(0, f'<p class="typed">{escape(line.typed)}{mark}</p>')
    return f"<div>{''.join(parts)}</div>"


def _more(link: Link, game: int, first: int) -> str:
    source = f"/links/{link.token}/games/{game}?first={first}"
    return f'<button class="chip" data-source="{source}">Read on</button>'


def invitation(address: str, code: str) -> str:
    """A link and its QR code, large enough for a projector."""
    return f'<div class="card share">{code}<code>{escape(address)}</code></div>'


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _time(seconds: float) -> str:
    """The page's script words it, in the reader's time zone."""
    return f'<span data-time="{seconds:.0f}"></span>'
