"""A new build arrives while an old one is kept, and is in use."""

from playwright.sync_api import expect

from tests.web.player import until
from tools.site.layout import laid_out

_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (!["activated", "redundant"].includes(worker.state)) {
    await new Promise((resolve) => (worker.onstatechange = resolve));
  }
  return worker.state;
}"""


def next_build(files):
    def folder(start):
        return {
            name.split("/", 1)[1]: data for name, data in files.items() if name.startswith(start)
        }

    own = folder("page-")
    own["main.js"] += b"\nglobalThis.isNew = true;"
    written = ("index.html", "service-worker.js")
    plain = {name: data for name, data in files.items() if "/" not in name and name not in written}
    return laid_out(own, folder("python-"), plain)


def is_new(visitor):
    return visitor.page.evaluate("'isNew' in globalThis")


def test_an_update_comes_whole_and_leaves_what_is_stored(new_visitor, host, files):
    old = new_visitor()
    old.visit("fold")
    old.hint()
    old.wait_until_kept()
    old.page.evaluate("caches.open('a neighbour on this origin').then(() => {})")
    stored, score = old.page.evaluate("({...localStorage})"), old.score.inner_text()

    newer = next_build(files)
    bundle = next(name for name in newer if name.endswith("puzzles.bundle"))
    for half_uploaded in ({bundle: newer[bundle][:-1]}, {"index.html": files["index.html"]}):
        host.files = newer | half_uploaded
        assert old.page.evaluate(_UPDATE) == "redundant"

    host.files, host.asked[:] = newer, []
    assert old.page.evaluate(_UPDATE) == "activated"
    assert not [path for path in host.asked if "python-" in path]
    assert old.page.evaluate("({...localStorage})") == stored

    host.is_reachable = False
    new = new_visitor(beside=old)
    new.visit("fold")
    new.wait_until_kept()
    assert (is_new(old), is_new(new)) == (False, True)
    expect(new.score).to_have_text(score)
    own_file = next(name for name in files if name.endswith("/main.js"))
    fetched = old.page.evaluate("path => fetch(path).then(reply => reply.text())", own_file)
    assert fetched == files[own_file].decode()

    new.page.close()
    old.reload()
    assert is_new(old)
    until(lambda: len(old.page.evaluate("caches.keys()")) == 2, 90)
    assert "a neighbour on this origin" in old.page.evaluate("caches.keys()")


def test_a_cache_that_has_gone_is_told_and_filled_again(new_visitor, host, files):
    host.files, host.is_reachable = files, True
    visitor = new_visitor()
    visitor.visit("fold")
    visitor.wait_until_kept()
    page = visitor.page
    page.evaluate("async () => { for (const key of await caches.keys()) await caches.delete(key) }")
    host.is_reachable = False
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#site-offline")).to_have_text("Not kept for offline use")

    host.is_reachable = True
    visitor.reload()
    visitor.wait_until_kept()
    host.is_reachable = False
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    visitor.reload()
    visitor.hint()
    expect(visitor.score).to_contain_text("1 fold")
