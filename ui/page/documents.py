"""The pages that stand alone, with nothing of Gradio's: a player's, and an author's of a link."""

from collections.abc import Iterable
from html import escape

from ui.page.parts import asset

_THEME = """
const dark = matchMedia("(prefers-color-scheme: dark)");
(dark.onchange = () => document.body.classList.toggle("dark", dark.matches))();"""
_STYLES = ("base.css", "terminal.css", "phone.css", "alone/pages.css")


def player(title: str) -> str:
    """The frame of a player's terminal, which its script then fills."""
    body = asset("alone/player.html").replace("<!-- title -->", escape(title))
    return _document(title, body, ["live.js", "command-line.js", "alone/player.js"])


def article(title: str, body: str) -> str:
    """A page to be read. `body` is HTML."""
    main = f'<main class="article"><h1>{escape(title)}</h1>{body}</main>'
    return _document(title, main, ["live.js", "parts.js", "alone/article.js"])


def apology(fault: str) -> str:
    return _document(
        "Lamplight", f'<main class="article"><p class="notice">{escape(fault)}</p></main>'
    )


def _document(title: str, body: str, scripts: Iterable[str] = ()) -> str:
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport"'
        ' content="width=device-width, initial-scale=1, interactive-widget=resizes-content">'
        f'<title>{escape(title)}</title><link rel="icon" href="data:,">'
        f"<style>{''.join(map(asset, _STYLES))}</style>"
        f'<body class="gradio-container"><script>{_THEME}</script>{body}'
        f"<script>{''.join(map(asset, scripts))}</script></html>"
    )
