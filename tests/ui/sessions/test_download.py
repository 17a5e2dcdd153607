import asyncio
import json
from types import SimpleNamespace

import gradio as gr
from helpers import fake_server

from agent.models.settings import ModelSettings
from ui.page.tabs.model_bar import ModelBar
from ui.sessions.models import Models


def test_only_the_host_can_start_a_download_and_its_failure_is_shown():
    def respond(handler, _):
        return 200, {"models": []} if handler.path == "/api/tags" else {"error": "no <network>"}

    async def press(bar, address):
        request = SimpleNamespace(
            client=SimpleNamespace(host=address), headers={"host": "localhost"}
        )
        return [json.loads(x)["panels"]["pull"] async for x in bar._pull(request)]

    with fake_server(respond) as url, gr.Blocks(analytics_enabled=False) as demo:
        models = Models(ModelSettings(base_url=url, provider="ollama"))
        bar = ModelBar(SimpleNamespace(models=models), demo)
        assert asyncio.run(press(bar, "192.0.2.7")) == [] and models.download is None
        shown = asyncio.run(press(bar, "127.0.0.1"))[-1]
    assert "no &lt;network&gt;" in shown and "Pull llama3.2:3b" in shown
