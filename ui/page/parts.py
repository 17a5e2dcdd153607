"""What every tab is built from."""

import json
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import gradio as gr

ASSETS = Path(__file__).resolve().parents[2] / "assets"

# No fading at each update, no dropped clicks, and no visitor waits for another's handler.
LIVE: dict[str, Any] = {
    "show_progress": "hidden",
    "trigger_mode": "multiple",
    "concurrency_limit": None,
    "api_visibility": "private",
}


def asset(name: str) -> str:
    return (ASSETS / name).read_text("utf-8")


def head() -> str:
    styles = "".join(asset(path.name) for path in sorted(ASSETS.glob("*.css")))
    scripts = asset("live.js") + "".join(
        asset(path.name) for path in ASSETS.glob("*.js") if path.stem != "live"
    )
    return f"<style>{styles}</style><script>{scripts}</script>"


def theme() -> gr.Theme:
    sans = ["system-ui", "-apple-system", "Segoe UI", "Roboto", "sans-serif"]
    mono = ["ui-monospace", "Menlo", "Consolas", "DejaVu Sans Mono", "monospace"]
    base = gr.themes.Base(
        primary_hue="amber",
        neutral_hue="stone",
        spacing_size="sm",
        font=[gr.themes.Font(name) for name in sans],
        font_mono=[gr.themes.Font(name) for name in mono],
    )
    colours = {
        "body_background_fill": "var(--paper)",
        "body_text_color": "var(--ink)",
        "body_text_color_subdued": "var(--faint)",
        "background_fill_primary": "var(--card)",
        "background_fill_secondary": "var(--paper)",
        "block_background_fill": "var(--card)",
        "block_title_text_color": "var(--faint)",
        "block_label_text_color": "var(--faint)",
        "border_color_primary": "var(--line)",
        "input_background_fill": "var(--well)",
        "input_placeholder_color": "var(--faint)",
        "button_primary_background_fill": "var(--flame)",
        "button_primary_background_fill_hover": "var(--flame-bright)",
        "button_primary_text_color": "#241703",
        "button_secondary_background_fill": "var(--well)",
        "button_secondary_background_fill_hover": "var(--glow)",
        "button_secondary_text_color": "var(--ink)",
    }
    dark = {f"{name}_dark": value for name, value in colours.items()}
    return base.set(**colours, **dark, button_border_width="1px")


def live_view(template: str, elem_id: str, script: str = "") -> gr.HTML:
    """A fixed frame whose `data-panel` elements are patched in place by `panels`."""
    return gr.HTML(
        html_template=template.replace("<!-- saves -->", asset("saves.html")),
        js_on_load=f"const frame = lamplight.attach(element, props, watch, trigger);{script}",
        apply_default_css=False,
        elem_id=elem_id,
    )


def panels(html: Mapping[str, str]) -> str:
    """The time lets the page ignore an update that was overtaken on its way."""
    return json.dumps({"panels": html, "at": time.time()})


def remembered_id(game: str) -> gr.BrowserState:
    """Outlasts a restart only with a fixed key and secret. The id is no secret from its browser."""
    return gr.BrowserState(None, storage_key=f"lamplight-{game}", secret="lamplight")


def sent(event: gr.EventData, key: str) -> str:
    """A text that the page's script sent with its event."""
    data = event._data
    return str(data.get(key, "")) if isinstance(data, dict) else ""


def take_upload(path: str) -> bytes:
    """Read an upload and delete it, so that it stays private to the visitor who sent it."""
    data = Path(path).read_bytes()
    Path(path).unlink()
    return data
