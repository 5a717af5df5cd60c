"""The static site in Chromium, from loopback: at full speed, and with the processor slowed."""

import os
import random
import shutil
import signal
import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from multiprocessing import get_context
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Browser, BrowserContext, Page, sync_playwright

from bench.measure import ROOT, duration, print_table, require
from puzzles import Level, tile
from puzzles._core.collection import collection
from puzzles._registry import PUZZLES, game_type
from puzzles._tile.model.calendar.dates import is_calendar
from tools.site.host import Host, gzipped, hosting, read_site

# Chromium would start these beside every new window, on the cores that are being measured.
_UNUSED = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI"
_FLAGS = ["--disable-gpu", f"--disable-features={_UNUSED},InitialWebUI"]
_RUNS_FOR = 0.002  # Seconds at a time, when slowed.
_MOVES, _GENERATIONS, _VISITS = 15, 11, 5
_PARTS = "first", "play", "later"  # The first visit, playing, and later visits.
_PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
# The second is over a day ahead of the first, so a visit there is on a later date.
_ZONES = "Etc/GMT+12", "Etc/GMT-14"
# The page's own clock: when it first painted a board, and how long it was busy each time that
# it sent a move. A click that only selects, or a key that does nothing, takes no time.
_STOPWATCH = """
globalThis.spans = [];
let since = null;
let hasMoved = false;
const { postMessage } = Worker.prototype;
Worker.prototype.postMessage = function (message, transferred) {
  hasMoved ||= JSON.parse(message.body ?? "{}").type === "move";
  postMessage.call(this, message, transferred);
};
new MutationObserver(() => {
  const game = document.getElementById("game");
  if (game?.dataset.state === "ready") {
    requestAnimationFrame(() => setTimeout(() => (globalThis.readyAt ??= performance.now())));
  }
  if (game?.ariaBusy === "true") since ??= performance.now();
  else if (since !== null) {
    globalThis.answeredAt ??= performance.now();
    if (hasMoved) spans.push(performance.now() - since);
    [since, hasMoved] = [null, false];
  }
}).observe(document, { subtree: true, attributeFilter: ["aria-busy", "data-state"] });
"""
_FIXED_WORK = """() => {
  const start = performance.now();
  pyodide.runPython("sum(n * n for n in range(1_000_000))");
  return performance.now() - start;
}"""
# The middle of the first piece in the tray and of the board, as soon as the board shows.
_PLACES = """() => globalThis.readyAt && ["[data-tray] button", "#board"].map((selector) => {
  const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
  return [x + width / 2, y + height / 2];
})"""
_ASK = """async ([game, question]) => {
  const { ask } = await import(document.querySelector("[src$='main.js']").src);
  const start = performance.now();
  await ask(game, question);
  return performance.now() - start;
}"""
# Cancels a search once it has run this long, and times the next reply from the same Python.
_STOP = """async ([game, question, after]) => {
  const { ask } = await import(document.querySelector("[src$='main.js']").src);
  const search = new AbortController();
  let ended = false;
  ask(game, question, { signal: search.signal }).catch(() => {}).then(() => (ended = true));
  await new Promise((resolve) => setTimeout(resolve, after));
  if (ended) return null;
  const start = performance.now();
  search.abort();
  await ask(game, { type: "names" });
  return performance.now() - start;
}"""


def main(argv: list[str]) -> None:
    parser = ArgumentParser("make bench ARGS=site", description=__doc__)
    parser.add_argument("--slowdowns", type=int, nargs="+", default=[1, 4], metavar="N")
    parser.add_argument("--parts", nargs="+", choices=_PARTS, default=_PARTS)
    arguments = parser.parse_args(argv)
    slowdowns, parts = arguments.slowdowns, arguments.parts
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    files = read_site(ROOT / "build/site")
    if not program or not files:
        sys.exit("this suite needs chromium, and 'make site'")
    whole = sum(len(gzipped(data)) for data in files.values())
    columns = []
    with sync_playwright() as playwright:
        for slowdown in slowdowns:
            figures: dict[str, str] = {}
            chromium = playwright.chromium
            for part, measure in ("first", _first_visit), ("play", _play):
                if part in parts:
                    browser = chromium.launch(executable_path=program, args=_FLAGS)
                    with hosting(files, generous=True) as host, _slowed(browser, slowdown):
                        figures.update(measure(browser, host))
                    browser.close()
            if "later" in parts:
                launch = partial(chromium.launch_persistent_context, executable_path=program)
                with hosting(files, generous=True) as host, TemporaryDirectory() as profile:
                    figures.update(_later_visits(partial(launch, profile), host, slowdown))
            columns.append(figures)
    header = ["Static site", *(f"Slowed {n} times" if n > 1 else "Full speed" for n in slowdowns)]
    print_table(header, ([name, *(each[name] for each in columns)] for name in columns[0]))
    print(f"\nThe whole site is {whole / 1e6:.2f} MB gzipped.")


def _later_visits(
    launch: Callable[..., BrowserContext], host: Host, slowdown: int
) -> Iterator[tuple[str, str]]:
    """To a calendar, each on another date than the last, in a browser that is started afresh."""
    times = []
    for visit in range(1 + _VISITS):
        context = launch(args=_FLAGS, timezone_id=_ZONES[0], **_PHONE)
        page = context.pages[0]
        page.goto(f"{host.address}#tile/a-puzzle-a-day")
        page.get_by_text("Works offline").wait_for(state="attached")
        _settle(page)
        page.click("#hint")
        _settle(page)
        page.wait_for_timeout(1500)  # The player thinks, and the page prepares the coming days.
        context.close()
        if visit == 0:
            continue  # Chromium keeps compiled code only from its second run.
        context = launch(args=_FLAGS, timezone_id=_ZONES[1], **_PHONE)
        assert context.browser
        with _slowed(context.browser, slowdown):
            times.append(_visit_and_move(context.pages[0], host))
        context.close()
    boards, answers = zip(*times, strict=True)
    for name, seconds in ("shows the board", boards), ("answers a move made at once", answers):
        yield (
            f"A later visit {name}",
            f"{duration(median(seconds))}, at worst {duration(max(seconds))}",
        )


def _visit_and_move(page: Page, host: Host) -> tuple[float, float]:
    """The seconds until the board shows, and until a piece that is then laid has been judged."""
    page.add_init_script(_STOPWATCH)
    page.wait_for_timeout(1000)  # The browser's own start is not the site's.
    page.goto(host.address, wait_until="commit")
    for x, y in page.wait_for_function(_PLACES, polling=100).json_value():
        page.touchscreen.tap(x, y)
    tapped = page.evaluate("performance.now()") / 1000
    answered = _seconds(page, "() => globalThis.answeredAt")
    require(tapped < answered, "the board must show before Python has started")
    return _seconds(page, "() => globalThis.readyAt"), answered


def _first_visit(browser: Browser, host: Host) -> Iterator[tuple[str, str]]:
    (page := _new_page(browser)).goto(host.address)
    painted = "() => performance.getEntriesByName('first-contentful-paint')[0]?.startTime"
    shown = _seconds(page, painted)
    page.close()

    page, host.bytes_sent = _new_page(browser), 0
    first = _open_tilings(page, host)
    yield "Transferred on a first visit, gzipped", f"{host.bytes_sent / 1e6:.2f} MB"
    yield "The start screen shows", duration(shown)
    yield "Ready to play, first visit", duration(first)


def _new_page(browser: Browser) -> Page:
    page = browser.new_page(reduced_motion="reduce")
    page.set_default_timeout(180_000)
    page.add_init_script(_STOPWATCH)
    return page


def _open_tilings(page: Page, host: Host) -> float:
    """The seconds until the board shows. It returns once the site is kept for offline use."""
    page.goto(f"{host.address}#tile")
    seconds = _seconds(page, "() => globalThis.readyAt")
    page.get_by_text("Works offline").wait_for(state="attached")
    return seconds


def _play(browser: Browser, host: Host) -> Iterator[tuple[str, str]]:
    page = _new_page(browser)
    _open_tilings(page, host)
    moves = max((median(_moves(page, game)), game) for game in PUZZLES)
    yield "A move, at the median of the slowest game", f"{duration(moves[0])} ({moves[1]})"
    hints = sorted(_hints(page))
    yield "A hint, at the median", duration(hints[len(hints) // 2][0])
    yield f"A hint, the slowest of {len(hints)}", f"{duration(hints[-1][0])} ({hints[-1][1]})"
    for game in PUZZLES:
        seconds, level = max((median(_generations(page, game, at)), at) for at in Level)
        yield (
            f"Generate, {game}, at the median of the slowest level",
            f"{duration(seconds)} ({level})",
        )
    memory = page.workers[-1].evaluate("memoryBytes()")
    yield "The worker's memory after those", f"{memory / 1e6:.0f} MB"
    yield "From Cancel to the next reply, at worst", duration(max(_stops(page)))
    work = min(page.workers[-1].evaluate(_FIXED_WORK) for _ in range(3))
    yield "A fixed loop in the worker", duration(work / 1000)


def _moves(page: Page, game: str) -> list[float]:
    """Random clicks and keys, at a quick player's pace. Each move also starts a survey."""
    chance = random.Random(1)
    _show(page, game)
    page.evaluate("spans.length = 0")
    while len(spans := page.evaluate("spans")) < _MOVES:
        if pieces := page.locator("[data-tray] button").all():
            chance.choice(pieces).click()
        box = page.locator("#board").bounding_box()
        assert box
        x, y = chance.random() * box["width"], chance.random() * box["height"]
        page.mouse.click(box["x"] + x, box["y"] + y)
        _settle(page)
        page.keyboard.press(chance.choice(["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"]))
        _settle(page)
        page.wait_for_timeout(100)
    page.click("#reset")
    return [span / 1000 for span in spans]


def _hints(page: Page) -> Iterator[tuple[float, str]]:
    for game in PUZZLES:
        _show(page, game)
        for name in collection(game):
            is_board = game == "tile" and is_calendar(tile.builtin(name))
            if is_board or name == "kanoodle" or name.startswith("expert"):
                page.click("#challenge")
                title = page.get_by_text(game_type(game).titles().get(name, name), exact=True)
                page.locator("#list .entry", has=title).first.click()
                _settle(page)
                page.click("#hint")
                _settle(page)
                require(page.locator("#notice[data-tone=error]").count() == 0, f"a hint on {name}")
                yield page.evaluate("spans.at(-1)") / 1000, f"{game} {name}"


def _generations(page: Page, game: str, level: Level) -> list[float]:
    question = {"type": "generate", "level": str(level)}
    return [page.evaluate(_ASK, [game, question]) / 1000 for _ in range(_GENERATIONS)]


def _stops(page: Page) -> Iterator[float]:
    """Of books that take long to make, in C and in Python, each stopped at several moments."""
    for game in PUZZLES:
        book = {
            "type": "print",
            "challenges": [],
            "new": {"count": 200, "level": "expert"},
        }
        for after in (1000, 300, 600):
            if (waited := page.evaluate(_STOP, [game, book, after])) is not None:
                yield waited / 1000


def _seconds(page: Page, milliseconds: str) -> float:
    return float(page.wait_for_function(milliseconds, polling=100).json_value()) / 1000


def _show(page: Page, game: str) -> None:
    page.evaluate("game => (location.hash = game)", game)
    page.locator(f"nav [href='#{game}'][aria-current]").wait_for()
    _settle(page)


def _settle(page: Page) -> None:
    page.wait_for_function("() => document.getElementById('game').ariaBusy === 'false'")


@contextmanager
def _slowed(browser: Browser, slowdown: int) -> Iterator[None]:
    """Chromium's own throttling spares workers, so the whole browser is paused part of the time."""
    if slowdown == 1:
        yield
        return
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    group = next(each["id"] for each in processes if each["type"] == "browser")
    require(os.getpgid(group) != os.getpgid(0), "the browser must have its own process group")
    context = get_context("spawn")
    done = context.Event()
    pauser = context.Process(target=_pause, args=(os.getpgid(group), slowdown, done))
    pauser.start()
    try:
        yield
    finally:
        done.set()
        pauser.join()


def _pause(group: int, slowdown: int, done: Any) -> None:
    while not done.is_set():
        start = time.perf_counter()
        time.sleep(_RUNS_FOR)
        try:
            os.killpg(group, signal.SIGSTOP)
            time.sleep((slowdown - 1) * (time.perf_counter() - start))
        finally:
            os.killpg(group, signal.SIGCONT)
