"""The website in Chromium: what it fetches, and how long its reader waits.

The host is on loopback and compresses nothing. To slow the processor, the browser's own throttle is
no use, since it leaves workers alone. So all of the browser's processes are paused for three
quarters of the time, which needs Linux or macOS.
"""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event, Thread

import psutil
from playwright.sync_api import Browser, Page

from tests.browser.harness import chromium
from tests.browser.website.hosting import LESSONS, LIVE, Host, hosted, solution, turn_to, visitor
from web.build import build

RUNS, MOVES = 5, 30
NOTE_WHEN_LIVE = f"""new MutationObserver(() => {{
  if (document.querySelector("{LIVE}")) window.live ??= performance.now();
}}).observe(document, {{subtree: true, attributeFilter: ["data-state"]}})"""
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0].startTime"

# From the event to the moment that the page has been changed and laid out.
UNTIL_CHANGED = """const timed = (form, done, act) => new Promise((resolve) => {
  const start = performance.now();
  const watcher = new MutationObserver(() => {
    if (!done()) return;
    watcher.disconnect();
    form.offsetHeight;
    resolve(performance.now() - start);
  });
  watcher.observe(form, {attributes: true});
  act();
});"""
TIME_MOVES = f"""async (form, moves) => {{
  {UNTIL_CHANGED}
  const control = form.querySelector("[type=range]") ?? form.querySelector("[data-event]");
  const times = [];
  form.scrollIntoView();
  for (let k = 0; k < moves; k++) {{
    await new Promise((done) => setTimeout(done, 40));
    if (control.type === "range") control.value = Math.round(control.max * (k + 1) / moves);
    const slide = () => control.dispatchEvent(new Event("input", {{bubbles: true}}));
    const act = control.type === "range" ? slide : () => control.click();
    times.push(await timed(form, () => true, act));
  }}
  return times;
}}"""
TIME_CHECK = f"""(form, text) => {{
  {UNTIL_CHANGED}
  if (form.elements.text) form.elements.text.value = text;
  const button = form.querySelector(".main") ?? form.querySelector(`[value=${{text}}]`);
  return timed(form, () => form.ariaBusy === "false", () => button.click());
}}"""

TIME_QUESTION = f"""(box) => {{
  {UNTIL_CHANGED}
  return timed(box, () => box.ariaBusy === "false", () => box.querySelector("[name=next]").click());
}}"""


@contextmanager
def slowed(times: int = 4) -> Iterator[None]:
    stop = Event()

    def pause_and_resume() -> None:
        processes, listed = [], 0.0
        while not stop.is_set():
            if time.monotonic() > listed + 0.5:
                with suppress(psutil.Error):
                    children = psutil.Process().children(recursive=True)
                    processes = [each for each in children if "chrom" in each.name()]
                listed = time.monotonic()
            for action, seconds in [("suspend", 0.01 * (times - 1)), ("resume", 0.01)]:
                for process in processes:
                    with suppress(psutil.Error):
                        getattr(process, action)()
                time.sleep(seconds)

    thread = Thread(target=pause_and_resume)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def arrive(page: Page, host: Host, name: str = "index.html") -> tuple[float, float, float]:
    """Seconds to the text, seconds to the first live lab, and megabytes sent by then."""
    page.goto("about:blank")
    host.sent.clear()
    page.goto(name)
    page.locator(LIVE).first.wait_for()
    return page.evaluate(FIRST_PAINT) / 1000, page.evaluate("live") / 1000, host.megabytes()


def first_lab(browser: Browser, host: Host) -> None:
    print("| Front page | Text and still (s) | Live lab (s) | Fetched (MB) |\n|---|---:|---:|---:|")
    for speed, pace in [("", nullcontext), (", processor slowed 4x", slowed)]:
        cold, cached = [], []
        for _run in range(RUNS):
            with visitor(browser, host) as page, pace():
                page.add_init_script(NOTE_WHEN_LIVE)
                cold.append(arrive(page, host))
                cached.append(arrive(page, host))
        for name, runs in [("Cold", cold), ("From cache", cached)]:
            text, live, size = map(median, zip(*runs, strict=True))
            print(f"| {name}{speed} | {text:.2f} | {live:.1f} | {size:.1f} |")
    heaviest = max(host.folder.rglob("*.html"), key=lambda path: path.stat().st_size)
    with visitor(browser, host) as page:
        page.add_init_script(NOTE_WHEN_LIVE)
        name = heaviest.relative_to(host.folder).as_posix()
        print(
            f"\nThe largest page, {name}, fetches {arrive(page, host, name)[2]:.1f} MB from cold."
        )


def practice_times(page: Page) -> list[float]:
    turn_to(page, "practice.html")
    box = page.locator(".practice[aria-busy=false]")
    return [box.evaluate(TIME_QUESTION) for _again in range(MOVES)]


def in_use(browser: Browser, host: Host) -> None:
    moves, checks = {}, defaultdict(list)
    with visitor(browser, host) as page:
        host.sent.clear()
        page.goto("index.html")
        page.locator(LIVE).wait_for()
        for lesson in LESSONS:
            turn_to(page, f"{lesson.name}.html")
            for lab in page.locator("form.lab").all():
                lab.and_(page.locator(LIVE)).wait_for()
                moves[lab.get_attribute("data-lab")] = lab.evaluate(TIME_MOVES, MOVES)
            for name in lesson.exercises:
                form = page.locator(f'form[data-name="{name}"]')
                kind = form.get_attribute("data-kind")
                checks[kind].append(form.evaluate(TIME_CHECK, solution(page, name)))
                assert form.get_attribute("data-status") == "correct", name
        questions = practice_times(page)
    print("\n| Lab | Median move (ms) | Slowest (ms) |\n|---|---:|---:|")
    for name, times in moves.items():
        print(f"| {name} | {median(times):.1f} | {max(times):.0f} |")
    print("\n| Check | First (ms) | Then: median | Slowest | Over 200 |\n|---|---:|---:|---:|---:|")
    for kind, (first, *rest) in checks.items():
        late = f"{sum(taken > 200 for taken in rest)} of {len(rest)}"
        print(f"| {kind} | {first:.0f} | {median(rest):.0f} | {max(rest):.0f} | {late} |")
    usual, slowest = median(questions), max(questions)
    print(f"\nA new practice question takes {usual:.0f} ms, and {slowest:.0f} at the slowest.")
    twice = [name for name, times in Counter(host.sent).items() if times > 1]
    print(f"\nFiles fetched twice: {', '.join(twice) or 'none'}.")


def main() -> None:
    with TemporaryDirectory() as scratch:
        build(Path(scratch, "site"))
        with hosted(Path(scratch, "site")) as host, chromium() as browser:
            first_lab(browser, host)
            in_use(browser, host)


if __name__ == "__main__":
    main()
