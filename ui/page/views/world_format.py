"""The Worlds tab's short guide to the format."""

import re
from html import escape

_HEADING = re.compile(r"^# (.+?): (.+)\n", re.MULTILINE)


def sheet(world: str) -> str:
    """Draw a world file as a guide. Each comment `# Title: explanation` in it opens a section."""
    _, *parts = _HEADING.split(world)
    sections = "".join(
        f"<div><p><b>{escape(title)}.</b> {escape(explanation)}</p>"
        f"<pre>{escape(example.rstrip())}</pre></div>"
        for title, explanation, example in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    )
    return (
        '<section class="card" tabindex="0" aria-label="The format"><header><h2>The format</h2>'
        '<button type="button" class="chip" data-format="close">Close</button></header>'
        '<p class="quiet">A world is YAML or JSON. Together, these pieces are a whole one.</p>'
        f'{sections}<p class="quiet">Lamplight\'s docs/worlds.md has every key.</p></section>'
    )
