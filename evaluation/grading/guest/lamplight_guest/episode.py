"""Requests from a submission's process to the Lamplight server that runs its episode."""

import json
import os
from contextlib import closing
from functools import cache
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

URL = os.environ["LAMPLIGHT_EPISODE"]
SCRATCH = Path(os.environ["LAMPLIGHT_SCRATCH"])
GAME = os.environ["GAME"]
ADDRESS = urlsplit(URL)


def ask(route: str, **arguments: Any) -> Any:
    with closing(HTTPConnection(ADDRESS.netloc)) as connection:
        headers = {"content-type": "application/json"}
        connection.request("POST", f"{ADDRESS.path}/game/{route}", json.dumps(arguments), headers)
        response = connection.getresponse()
        if response.status != 200:
            raise ValueError(response.read().decode())
        return json.load(response)


@cache
def note(used: str) -> None:
    """Have the results say that the submission used this help."""
    ask("note", used=used)
