"""Record the README's animation: `hybrid` solves the bakery on the real page, a frame a step."""

import argparse
import io
import shutil
from collections.abc import Iterator
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, expect, sync_playwright
from visitors import own_server

from agent.models.settings import DEFAULT_MODEL, ModelSettings

TARGET = Path(__file__).resolve().parent.parent / "docs" / "run.gif"
WIDTH, HEIGHT, MOST_STEPS = 1366, 768, 100
STEP_MS, END_MS, COLOURS = 900, 4000, 255


def frames(page: Page) -> Iterator[Image.Image]:
    expect(page.locator("#model-status")).to_contain_text("is ready")
    for step in range(MOST_STEPS):
        latest = page.locator("#board .outcome header > :first-child")
        expect(latest).to_have_text(str(step) if step else "Start", timeout=120_000)
        expect(page.locator("#board .busy")).to_have_count(0)
        yield Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")
        if page.locator("#board .verdict").count():
            return
        page.get_by_role("button", name="Step", exact=True).click()
    raise SystemExit(f"The game had not ended after {MOST_STEPS} steps.")


def save(shots: list[Image.Image], target: Path) -> None:
    """Write the GIF. All frames share one palette, so that each holds only what changed."""
    samples = shots[:: max(1, len(shots) // 6)] + shots[-1:]
    sheet = Image.new("RGB", (WIDTH, HEIGHT * len(samples)))
    for row, sample in enumerate(samples):
        sheet.paste(sample, (0, HEIGHT * row))
    palette = sheet.quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=4)
    first, *rest = (shot.quantize(palette=palette, dither=Image.Dither.NONE) for shot in shots)
    durations = [STEP_MS] * len(rest) + [END_MS]
    first.save(target, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("-o", "--output", type=Path, default=TARGET)
    options = parser.parse_args()
    if not (status := ModelSettings(options.model).status()).ready:
        raise SystemExit(" ".join([status.message, *status.commands]))
    with (
        own_server(options.model) as (url, _),
        sync_playwright() as driver,
        driver.chromium.launch(executable_path=shutil.which("chromium")) as browser,
    ):
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
        page.goto(url)
        page.wait_for_selector("#session-id", state="attached")
        page.locator(".gallery summary").click()
        page.locator('.gallery [data-game="bakery"]').click()
        expect(page.locator("#board .room h2")).to_have_text("Shop")
        shots = list(frames(page))
    save(shots, options.output)
    print(f"{options.output}: {len(shots)} frames, {options.output.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
