"""Reading parts of files on the Hugging Face hub.

The hub's own downloader can't be cancelled, and can't hand over a part of a file at a time.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass

import httpx
from huggingface_hub import constants, get_token, hf_hub_url

from agent.models.base import ModelError, tls

TRIES = 4
PAUSE_SECONDS = 1.0
"""Before the second try. Each further pause is twice as long."""
LEAST_TIMEOUT = 30.0
_REFUSALS = (401, 403, 404, 410, 451)


class Refused(ModelError):
    """The hub answers, and won't give this file."""


@dataclass(frozen=True)
class HubFile:
    url: str
    size: int
    etag: str
    """For a large file, its SHA-256."""


class Hub:
    def __init__(self, client: httpx.AsyncClient) -> None:
        self._client = client

    async def find(self, repository: str, name: str) -> HubFile:
        """Look a file up, without reading it. Raises Refused, or ModelError."""
        url = hf_hub_url(repository, name)
        try:
            answer = await self._client.head(url)
        except httpx.HTTPError as error:
            raise ModelError(f"{httpx.URL(url).host} can't be reached") from error
        if answer.status_code in _REFUSALS:
            raise Refused(f"the hub refuses {repository}/{name} (status {answer.status_code})")
        # A large file lies on another host, and only the hub's redirection gives its digest.
        headers = httpx.Headers()
        for step in (*answer.history, answer):
            headers.update(step.headers)
        size = headers.get("x-linked-size") or answer.headers.get("content-length", "")
        if not answer.is_success or not size.isdecimal():
            raise ModelError(f"the hub gave no file, but status {answer.status_code}")
        etag = headers.get("x-linked-etag") or headers.get("etag", "")
        return HubFile(url, int(size), etag.removeprefix("W/").strip('"'))

    async def read(
        self, file: HubFile, start: int, size: int, on_bytes: Callable[[int], None] = lambda _: None
    ) -> bytes:
        """`size` bytes from `start`. A connection that breaks is taken up where it broke."""
        data = bytearray()
        for attempt in range(TRIES):
            if attempt:
                await asyncio.sleep(PAUSE_SECONDS * 2 ** (attempt - 1))
            first, last = start + len(data), start + size - 1
            wanted = {"range": f"bytes={first}-{last}"}
            try:
                async with self._client.stream("GET", file.url, headers=wanted) as answer:
                    answer.raise_for_status()
                    if answer.status_code != 206 and (first, last) != (0, file.size - 1):
                        raise ModelError("the hub, or a proxy before it, sends no parts of files")
                    async for chunk in answer.aiter_bytes():
                        data += chunk
                        on_bytes(len(chunk))
            except httpx.HTTPError:
                continue
            if len(data) == size:
                return bytes(data)
        raise ModelError(f"the connection to {httpx.URL(file.url).host} keeps breaking")

    async def read_whole(self, repository: str, name: str) -> bytes:
        file = await self.find(repository, name)
        return await self.read(file, 0, file.size)


@asynccontextmanager
async def open_hub() -> AsyncIterator[Hub]:
    """A connection that heeds the user's `HF_*` and proxy variables."""
    if constants.HF_HUB_OFFLINE:
        raise ModelError("HF_HUB_OFFLINE is set")
    headers = {"accept-encoding": "identity"}
    if token := get_token():
        headers["authorization"] = f"Bearer {token}"
    timeout = max(LEAST_TIMEOUT, constants.HF_HUB_DOWNLOAD_TIMEOUT)
    try:
        client = httpx.AsyncClient(
            headers=headers, follow_redirects=True, timeout=timeout, verify=tls()
        )
    except (ValueError, httpx.InvalidURL) as error:
        raise ModelError(f"a proxy variable can't be used: {error}") from error
    async with client:
        yield Hub(client)
