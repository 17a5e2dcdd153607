"""What the header says of the model: whether it is ready, and how its download is going."""

from html import escape

from agent.models.builtin import files
from agent.models.download import Download
from agent.models.settings import Status


def model_status(status: Status, *, is_wanted: bool, for_host: bool) -> str:
    """Say which model plays, or why none does. Commands to run are only of use to the host."""
    if status.ready:
        return f'<span class="lit">{escape(status.message)}</span>'
    lead = "Playing with planner, which is code alone."
    if not is_wanted:
        return f'<span class="off">{lead} {escape(status.message)}</span>'
    if not status.commands:
        return f'<span class="unlit">{lead} {escape(status.message)}</span>'
    if not for_host:
        return f'<span class="unlit">{lead} The host has no model running.</span>'
    commands = " ".join(f"<code>{escape(command)}</code>" for command in status.commands)
    advice = f'<span class="advice">{escape(status.message)} {commands}</span>'
    return f'<span class="unlit">{lead} {advice}</span>'


def download_news(download: Download | None, missing: str, *, for_host: bool) -> str:
    """Draw a download's progress, or why it failed. Only the host can start or cancel one.

    `missing` is the name of a model that could be downloaded, if there is one.
    """
    if download and download.running:
        amount = f' max="{download.total}" value="{download.done}"' if download.total else ""
        return (
            f"<span>Downloading {escape(download.title)} "
            f'<progress{amount} aria-label="Download"></progress> '
            f"{escape(download.progress)}</span> {_button('Cancel', 'cancel') if for_host else ''}"
        )
    if not missing:
        return ""
    fault = f'<span role="alert">{escape(download.fault)}</span> ' if download else ""
    if not for_host:
        # A Space has no browser at its host, so everyone is told, but not of the host's folders.
        return "The download failed. The app's log says why." if download and download.fault else ""
    if missing == files.BUILTIN:
        return fault + _button(f"Download {files.TITLE} ({files.GIGABYTES} GB)", "download")
    return fault + _button(f"Pull {missing}", "download")


def _button(label: str, command: str) -> str:
    return (
        f'<button type="button" class="chip" data-key="{command}" data-command="{command}">'
        f"{escape(label)}</button>"
    )
