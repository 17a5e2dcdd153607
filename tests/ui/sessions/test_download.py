from types import SimpleNamespace

import gradio as gr
from helpers import fake_server

from agent.models.settings import ModelSettings
from ui.page.tabs.model_bar import ModelBar
from ui.page.views.model_news import download_news
from ui.sessions.models import Models


def test_only_the_host_can_start_a_download_and_its_failure_is_shown():
    def respond(handler, _):
        return 200, {"models": []} if handler.path == "/api/tags" else {"error": "no <network>"}

    def press(bar, address):
        client = SimpleNamespace(host=address)
        request = SimpleNamespace(client=client, headers={"host": "localhost"})
        bar._download(gr.EventData(None, {"command": "download"}), request)

    with fake_server(respond) as url, gr.Blocks(analytics_enabled=False) as demo:
        models = Models(ModelSettings(base_url=url, provider="ollama"))
        bar = ModelBar(SimpleNamespace(models=models), demo)
        press(bar, "192.0.2.7")
        assert models.download is None
        press(bar, "127.0.0.1")
        models.download.wait()
        shown = download_news(models.download, models.missing(), for_host=True)
    assert "no &lt;network&gt;" in shown and "Pull llama3.2:3b" in shown
