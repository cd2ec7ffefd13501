"""Times a correction on the web page, in a text of 100 news sentences. It needs Chromium."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median
from typing import Annotated

import psutil
import typer
from playwright.sync_api import Page, sync_playwright
from timing import print_table

from spacy_ccg.workflow.corpora.outside import news_lines

_IDLE = 'body[aria-busy="false"]'
# Submits the form, and gives the milliseconds until the frame with the new derivation is drawn, or
# null if the correction is refused. The DRS is held back until `release()`, to be timed apart.
_SUBMIT = """() => new Promise((resolve) => {
  const send = fetch, held = new Promise((release) => (window.release = release));
  window.fetch = async (path, options) => {
    if (path.endsWith("meaning")) await held;
    return send(path, options);
  };
  const start = performance.now();
  const drawn = () => setTimeout(() => resolve(performance.now() - start));
  const watch = (id, act) =>
    new MutationObserver(act).observe(document.getElementById(id), { childList: true });
  watch("constraints", () => requestAnimationFrame(drawn));
  watch("correction-message", () => resolve(null));
  document.getElementById("label").requestSubmit();
})"""


def _cpu_milliseconds(roots: list[psutil.Process]) -> float:
    processes = [own for root in roots for own in (root, *root.children(recursive=True))]
    return 1000 * sum(sum(process.cpu_times()[:2]) for process in processes)


def _correct(page: Page, place: int, processes: list[psutil.Process]) -> list[float] | None:
    """Give the sentence's second and third word a bracket. None if that is refused."""
    page.locator("#list button").nth(place).click()
    for word in (1, 2):
        page.locator("#words button").nth(word).click()
    page.wait_for_selector(_IDLE)
    start = _cpu_milliseconds(processes)
    elapsed = page.evaluate(_SUBMIT)
    shown = _cpu_milliseconds(processes)
    page.evaluate("release()")
    page.wait_for_selector(_IDLE)
    return elapsed and [elapsed, shown - start, _cpu_milliseconds(processes) - start]


def main(
    data: Annotated[Path, typer.Argument(help="The folder that the step `unpack` makes.")],
) -> None:
    """Correct every fifth sentence. The text is one paragraph, which is the slowest case."""
    command = [sys.executable, "-m", "spacy_ccg", "serve", "--port", "0"]
    server = psutil.Popen(command, stderr=subprocess.PIPE, text=True)
    try:
        url = next(found[0] for line in server.stderr if (found := re.search(r"http://\S+", line)))
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(url)
            page.fill("#text", " ".join(news_lines(data)[1000:1110]))
            page.click("#source .primary")
            page.wait_for_selector(_IDLE)
            drivers = [own for own in psutil.Process().children() if own.pid != server.pid]
            roots = [server, *(browser for own in drivers for browser in own.children())]
            count = page.locator("#list button").count()
            rows = [row for place in range(0, count, 5) if (row := _correct(page, place, roots))]
    finally:
        server.terminate()
    names = "Derivation shown", "The same in CPU time", "With the paragraph's DRS, in CPU time"
    print_table(
        (f"{len(rows)} corrections in {count} sentences, ms", "Median", "Slowest"),
        (
            (name, round(median(column)), round(max(column)))
            for name, column in zip(names, zip(*rows, strict=True), strict=True)
        ),
    )


if __name__ == "__main__":
    typer.run(main)
