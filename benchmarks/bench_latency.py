"""Key to paint in Chromium, in ticks. Give it the address of a running `lamplight serve`."""

import shutil
import sys
from statistics import median

from playwright.sync_api import sync_playwright

from engine.worm.bodies import TICKS

# From the key going down to the animation frame after the one that draws the person steering.
WATCH = """() => {
  window.delays = [];
  addEventListener("keydown", ({ key, timeStamp }) => {
    const look = () => {
      const drawn = document.querySelector('[data-hud="steerer"]').textContent === "person";
      requestAnimationFrame(drawn ? () => delays.push(performance.now() - timeStamp) : look);
    };
    if (key === "a") requestAnimationFrame(look);
  });
}"""


def main() -> None:
    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(sys.argv[1])
        page.get_by_role("tab", name="Worm").click()
        page.get_by_text("Press Play").wait_for()
        page.evaluate(WATCH)
        for index in range(30):
            page.keyboard.press("r")
            page.wait_for_timeout(300 + index)
            page.keyboard.press("a", delay=200)
        delay = median(page.evaluate("delays"))
    print(f"Key to paint: {delay:.0f} ms, {delay / 1000 * TICKS:.2f} ticks (median of 30)")


if __name__ == "__main__":
    main()
