"""`python app.py` is `lamplight serve`, with the same flags."""

import sys

from ui.cli import main
from ui.lobby import Lobby
from ui.page import build

if __name__ == "__main__":
    main(["serve", *sys.argv[1:]])
else:
    demo = build(Lobby())
