"""What we use of Gradio's insides is still there, and still does what it did."""

import datetime

import gradio as gr
from fastapi import FastAPI

from ui.server import gradio_queue


def test_a_crowd_is_allowed_and_a_closed_page_is_forgotten():
    with gr.Blocks(analytics_enabled=False) as demo:
        gr.State(None)
    gradio_queue.allow_a_crowd(demo)
    gr.mount_gradio_app(FastAPI(), demo, "/")
    holder, queue = demo.state_holder, demo._queue
    assert (queue.max_thread_count, queue.ANALYTICS_MAX_EVENTS) == (gradio_queue.MOST_EVENTS, 1)
    for page in ("open", "closed"):
        holder[page].is_closed = page == "closed"
        holder.time_last_used[page] -= datetime.timedelta(seconds=5)
        queue.pending_event_ids_session[page] = set()
    gradio_queue.forget_closed_pages(demo)
    assert list(holder.session_data) == list(queue.pending_event_ids_session) == ["open"]
