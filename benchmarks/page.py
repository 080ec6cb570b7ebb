"""The page in Chromium: navigation to the first row, and a click until the new table is drawn."""

from functools import partial
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.feeds import REAL_SIZE
from benchmarks.harness import Result, interleaved
from benchmarks.servers import running
from tests.browser.chromium import launch_chromium

STOPWATCH = Path(__file__).with_name("stopwatch.js").read_text()
OUR_ROWS = ".vb-ranking tbody tr"
BASELINE_ROWS = '[data-testid^="cell-"]'


def opened(browser: Browser, url: str, rows: str) -> Page:
    page = browser.new_context(viewport={"width": 1400, "height": 900}).new_page()
    page.set_default_timeout(180_000)
    page.add_init_script(f"{STOPWATCH}; window.firstRow = untilChanged({rows!r});")
    page.goto(url)
    return page


def first_row(browser: Browser, url: str, rows: str) -> float:
    """With an empty browser cache."""
    page = opened(browser, url, rows)
    milliseconds: float = page.evaluate("window.firstRow")
    page.context.close()
    return milliseconds


def click(page: Page, rows: str, label: str) -> float:
    page.wait_for_timeout(400)
    checkbox = page.get_by_role("checkbox", name=label, exact=True).first
    milliseconds: float = checkbox.evaluate("(box, rows) => timeClick(box, rows)", rows)
    return milliseconds


def measure() -> list[Result]:
    with (
        running(baseline=False, models=REAL_SIZE) as ours,
        running(baseline=False, models=10 * REAL_SIZE) as large,
        running(baseline=True, models=REAL_SIZE) as baseline,
        running(baseline=True, models=0) as empty,
        sync_playwright() as playwright,
    ):
        browser = launch_chromium(playwright)
        loads = [
            (ours, OUR_ROWS),
            (baseline, BASELINE_ROWS),
            (empty, "#only"),
            (ours, f"gradio-app {OUR_ROWS}"),
        ]
        fast, slow, floor, ready = interleaved(
            *(partial(first_row, browser, *load) for load in loads), rounds=9
        )
        results = [
            Result("First row: speed-up", slow / fast, "at least", 2, f"{fast:.0f} ms against {slow:.0f} ms"),
            Result(
                "First row: over an empty Gradio page",
                fast / floor,
                "at most",
                1.3,
                f"{floor:.0f} ms when empty; our controls work after {ready:.0f} ms ({ready / floor:.2f}x)",
            ),
        ]
        pages = [(opened(browser, url, rows), rows) for url, rows in (*loads[:2], (large, OUR_ROWS))]
        for page, _ in pages:
            page.evaluate("window.firstRow")
            page.wait_for_timeout(3000)
        for work, label in (("Filter click", "API"), ("Benchmark click", "MMVet")):
            fast, slow, at_scale = interleaved(*(partial(click, *page, label) for page in pages), rounds=20)
            results += [
                Result(
                    f"{work}: speed-up", slow / fast, "at least", 8, f"{fast:.0f} ms against {slow:.0f} ms"
                ),
                Result(f"{work}: ten times the models", at_scale / fast, "at most", 2, f"{at_scale:.0f} ms"),
            ]
        return results
