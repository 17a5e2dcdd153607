"""The Blocks app."""

import gradio as gr

from ui.page.parts import asset, remembered_id
from ui.page.tabs.benchmark import BenchmarkTab
from ui.page.tabs.explorer import Explorer
from ui.page.tabs.lighthouse import GAME, Lighthouse
from ui.page.tabs.model_bar import ModelBar
from ui.page.tabs.worlds import Worlds
from ui.page.tabs.worm import WormTab
from ui.page.views import cards
from ui.server.sharing import qr_svg
from ui.sessions.registry import Registry

WELCOME = (
    "A small local model plays games. Watch it think. <span>It proposes; the engine decides.</span>"
)


def build(registry: Registry, link: str | None = None) -> gr.Blocks:
    """`link` is the address to offer for sharing."""
    # An upload that no handler came to take is deleted after ten minutes.
    demo = gr.Blocks(
        title="Lamplight", analytics_enabled=False, fill_width=True, delete_cache=(600, 600)
    )
    with demo:
        with gr.Row(elem_id="masthead"):
            gr.HTML(
                f'<div class="brand"><span class="name">{asset("lamp.svg")}<h1>Lamplight</h1>'
                f"</span><p>{WELCOME}</p></div>",
                apply_default_css=False,
                elem_id="brand",
            )
            model = ModelBar(registry, demo)
            if link:
                gr.HTML(cards.share(link, qr_svg(link)), apply_default_css=False, elem_id="share")
        # A State in a tab isn't read until the tab opens, and the Worlds tab may need this sooner.
        terminals_id = remembered_id(GAME)
        with gr.Tabs(elem_id="tabs"):
            with gr.Tab("Explorer", id="explorer"):
                explorer = Explorer(registry, demo, model)
            with gr.Tab("Lighthouse", id="lighthouse") as tab:
                lighthouse = Lighthouse(registry, tab, model, terminals_id)
            with gr.Tab("Worm", id="worm") as tab:
                WormTab(registry, tab, model)
            with gr.Tab("Worlds", id="worlds") as tab:
                Worlds(registry, explorer, lighthouse, tab, model)
            with gr.Tab("Benchmark", id="benchmark") as tab:
                BenchmarkTab(registry, tab, model)
        demo.load(None, js="() => { lamplight.measureTop(); lamplight.returnToTab(); }")
    return demo
