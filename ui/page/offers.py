"""What passes between the New world menu and its handlers."""

import json

import gradio as gr

from engine.errors import BadInput
from ui.page.parts import sent


def whole_number(event: gr.EventData, field: str) -> int:
    """Read a field of the form that the page sent. Raises BadInput."""
    try:
        return int(sent(event, field))
    except ValueError:
        raise BadInput(f"{field.capitalize()} must be a whole number.") from None


def offer(text: str, *, stock: bool = False, file: str = "") -> str:
    """Pack a world's text for the page, which puts it in the editor.

    A `stock` text can be had again, so the page doesn't keep it among the earlier drafts. Its
    problems are reported under the name `file`, if it has one.
    """
    return json.dumps({"text": text, "stock": stock, "file": file})
