"""Telling an embedding model by its name, where a server doesn't say what its models can do."""

import re

_EMBEDDER = re.compile(r"embed|rerank|minilm|bert\b|\b(?:bge|gte|e5)-", re.IGNORECASE)


def looks_like_embedder(name: str) -> bool:
    return bool(_EMBEDDER.search(name))
