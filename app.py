"""`python app.py` is `lamplight serve`, with the same flags. Imported, it offers the Blocks app."""

import sys

from engine.processes import collect_less_often
from ui.cli import main
from ui.server.proxies import import_gradio

if __name__ == "__main__":
    collect_less_often()
    main(["serve", *sys.argv[1:]])
elif __name__ != "__mp_main__":  # A benchmark's worker imports this file too, and needs no page.
    import_gradio()
    from ui.page.blocks import build
    from ui.sessions.registry import Registry

    demo = build(Registry())
