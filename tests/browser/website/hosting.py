"""The built site on the plainest of hosts, for the browser tests and the benchmark."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any

from playwright.sync_api import Browser, Page

from web import lessons
from web.build import NOTEBOOKS
from web.node import MODULES

LESSONS = [lessons.read(path) for path in sorted(NOTEBOOKS.glob("*.ipynb"))]
SUB_PATH = "/some/sub-path/"
LIVE = "form.lab[data-state=live]"
SIDEWAYS = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
CUT_OFF = """[...document.querySelectorAll(
  ".derivation, .lab, .recap .katex-display, .given, .card .option > span, .worked .result")]
  .filter((part) => part.scrollWidth > part.clientWidth + 1).map((part) => part.innerText)"""
SERIOUS = """async () => {
  // KaTeX's thousands of spans would take most of the time, so each formula becomes a letter.
  document.querySelectorAll(".katex").forEach((formula) => (formula.textContent = "x"));
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  return serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}"""


@dataclass
class Host:
    """It compresses nothing, and says nothing about caching."""

    folder: Path
    address: str = ""
    sent: list[str] = field(default_factory=list)  # each file, as often as it was sent

    def megabytes(self) -> float:
        return sum((self.folder / name).stat().st_size for name in self.sent) / 1e6


@contextmanager
def hosted(folder: Path) -> Iterator[Host]:
    host = Host(folder)

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path: str) -> str:
            inside = path.startswith(SUB_PATH)
            return str(folder / path.partition("?")[0].removeprefix(SUB_PATH)) if inside else ""

        def copyfile(self, source: Any, target: Any) -> None:
            host.sent.append(Path(source.name).relative_to(folder).as_posix())
            try:
                super().copyfile(source, target)
            except ConnectionError:  # the browser has left the page
                host.sent.pop()

        def log_message(self, *arguments: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        host.address = f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            server.shutdown()


@contextmanager
def visitor(browser: Browser, host: Host, width: int = 1280, **options: Any) -> Iterator[Page]:
    """A new browser profile. It must meet no error, and ask no other host for anything."""
    size: Any = {"width": width, "height": 800}
    with closing(browser.new_context(viewport=size, base_url=host.address, **options)) as context:
        context.set_default_timeout(60_000)
        faults, ours = [], (host.address, "blob:", "data:", host.folder.as_uri())
        context.on("weberror", lambda event: faults.append(event.error.message))
        context.on("console", lambda said: said.type == "error" and faults.append(said.text))
        context.on("request", lambda sent: sent.url.startswith(ours) or faults.append(sent.url))
        page = context.new_page()
        page.faults = faults
        yield page
        assert faults == []


def without_python(page: Page) -> None:
    """Leave every request for Python unanswered, as a very slow network would."""
    page.add_init_script(
        "window.fetch = ((f) => (url, ...more) => "
        "url.includes('python/') ? new Promise(() => {}) : f(url, ...more))(fetch)"
    )


def barriers(page: Page) -> list[str]:
    """What axe finds serious or worse. This spoils the page's formulas."""
    page.evaluate((MODULES / "axe-core/axe.min.js").read_text("utf-8"))
    return page.evaluate(SERIOUS)


def turn_to(page: Page, name: str, scroll_to: str = "main") -> None:
    """Put another page's text in place of this one's, and so save starting Python again."""
    page.evaluate(
        """async ([name, place]) => {
          const html = await (await fetch(name)).text();
          const other = new DOMParser().parseFromString(html, "text/html");
          other.querySelectorAll("noscript").forEach((part) => part.remove());
          document.querySelector("main").replaceWith(other.querySelector("main"));
          document.querySelector(place).scrollIntoView();
          const { enliven } = await import(new URL(`${course.root}assets/page.js`, location));
          await enliven(document.querySelector("main"));
        }""",
        [name, scroll_to],
    )


def answer(page: Page, name: str, text: str) -> tuple[str, str]:
    """Give an answer as a learner would, and return its status and the words of the reply."""
    form = page.locator(f'form[data-name="{name}"]')
    if form.get_attribute("data-kind") == "choice":
        form.locator(f'[value="{text}"]').click()
    else:
        form.locator("[name=text]").fill(text)
        form.locator(".main").click()
    form.and_(page.locator("[aria-busy=false]")).wait_for()
    return form.get_attribute("data-status") or "", form.locator(".reply").inner_text()


def stored(page: Page) -> dict[str, str]:
    """The status of each answer that the browser has kept."""
    return page.evaluate(
        "Object.fromEntries(Object.entries(localStorage).map("
        "([key, kept]) => [key.replace('linreg-course/1/', ''), JSON.parse(kept).status]))"
    )


def solution(page: Page, name: str) -> str:
    """What the page's own solution says to type."""
    exercise = page.locator(".exercise", has=page.locator(f'form[data-name="{name}"]'))
    return (exercise.locator(".solution pre").last.text_content() or "").strip()
