"""On iPhones and iPads, Pyodide runs without wasm-gc."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from puzzles._native import memory
from tests.site import sample
from tests.site.visitor import Visitor
from tools.site.host import hosting

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"
MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Safari/605.1.15"
# Goes ahead of the worker's own code, and notes each small module that reaches the browser.
_SPY = b"""
globalThis.smallModules = [];
{
  const { compile, Module } = WebAssembly;
  const note = (bytes) => bytes.byteLength < 1e4 && smallModules.push([...new Uint8Array(bytes)]);
  WebAssembly.compile = (bytes) => (note(bytes), compile(bytes));
  WebAssembly.Module = new Proxy(Module, {
    construct: (_, [bytes]) => (note(bytes), new Module(bytes)),
  });
}
"""
_GC_INSTRUCTION = b"\xfb\x14"  # ref.test, which is what Pyodide wants wasm-gc for.


@pytest.fixture
def visit(browser, files, tmp_path):
    worker = next(name for name in files if name.endswith("/worker.js"))

    def visit(user_agent, touch_points):
        context = browser.new_context(user_agent=user_agent, service_workers="block")
        context.set_default_timeout(120_000)
        context.add_init_script(
            f"Object.defineProperty(navigator, 'maxTouchPoints', {{ value: {touch_points} }})"
        )
        visitor = Visitor(context.new_page(), host.address, tmp_path)
        visitor.visit("tile")
        return visitor

    with hosting(files | {worker: _SPY + files[worker]}) as host:
        yield visit
        for context in browser.contexts:
            context.close()


def modules_with_gc(visitor):
    modules = map(bytes, visitor.worker.evaluate("smallModules"))
    return [module for module in modules if _GC_INSTRUCTION in module]


@pytest.mark.parametrize(
    ("user_agent", "touch_points", "count"),
    [(IPHONE, 5, 0), (MAC, 5, 0), (MAC, 0, 2)],
    ids=["iPhone", "iPad", "Mac"],
)
def test_only_ios_goes_without_wasm_gc(visit, user_agent, touch_points, count):
    visitor = visit(user_agent, touch_points)
    visitor.click("Solve")
    expect(visitor.won).to_be_visible()
    assert len(modules_with_gc(visitor)) == count


def test_the_fallback_gives_the_native_answers_and_makes_a_book(visit, monkeypatch):
    visitor = visit(IPHONE, 5)
    budget = visitor.python("from puzzles._native import memory; memory.budget()")
    monkeypatch.setattr(memory, "_budget", budget)
    visitor.python(Path(sample.__file__).read_text())
    assert json.loads(visitor.python("results()")) == json.loads(sample.results())

    visitor.button("Print…").click()
    with visitor.page.expect_download() as download:
        visitor.button("Make the PDF").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")
    assert not modules_with_gc(visitor)
