"""The board shows, and takes moves, while Python is still starting."""

import json

import pytest
from playwright.sync_api import expect

from tests.web.player import CHALLENGES, PHONE, until

# The second is over a day ahead of the first.
EARLY, LATE = "Etc/GMT+12", "Etc/GMT-14"
# Python does not start until `letGo()`, or fails to with `letFail()`. Each score is noted.
_HOLD = """
const { postMessage } = Worker.prototype;
Worker.prototype.postMessage = function (settings) {
  Worker.prototype.postMessage = postMessage;
  window.letGo = () => this.postMessage(settings);
  window.letFail = () => this.dispatchEvent(new Event("error"));
};
window.scores = new Set();
new MutationObserver(() => scores.add(document.getElementById("score")?.textContent ?? ""))
  .observe(document, { subtree: true, childList: true });
"""
_IS_KEPT = """async ([game, day, position]) => {
  const kept = await (await caches.match(`prospects/${game}/${day}`))?.json();
  return kept?.position.answer === position.answer && kept.position.name === position.name;
}"""
_DAY = "new Date(Date.now() + 14 * 3600_000).toISOString().slice(0, 10)"  # In LATE.


@pytest.fixture
def visitor(new_visitor):
    visitor = new_visitor(**PHONE)
    set_zone(visitor, EARLY)
    yield visitor
    visitor.page.context.close()


def set_zone(visitor, zone):
    session = visitor.page.context.new_cdp_session(visitor.page)
    session.send("Emulation.setTimezoneOverride", {"timezoneId": zone})


def wait_until_prepared(visitor, day="latest"):
    until(lambda: visitor.page.evaluate(_IS_KEPT, [visitor.game, day, visitor.position]), 60)


def come_back(new_visitor, visitor, zone=EARLY, link=""):
    later = new_visitor(beside=visitor)
    later.game = visitor.game
    visitor.page.close()
    set_zone(later, zone)
    later.page.add_init_script(_HOLD)
    later.page.goto(later.address + link)
    later.page.wait_for_function("() => window.letGo")
    return later


def tap(visitor, *places):
    """Without waiting for a reply."""
    for place in places:
        visitor.page.touchscreen.tap(*visitor.point(place))


def let_python_start(visitor):
    visitor.page.evaluate("letGo()")
    visitor.settle()


def test_moves_that_are_made_before_python_has_started_are_kept(new_visitor, visitor):
    visitor.visit("tile", CHALLENGES["tile"])
    visitor.drag(visitor.item("pieces", "piece B"), (0, 1))
    wait_until_prepared(visitor)
    assert not [key for key in visitor.page.evaluate("Object.keys(localStorage)") if "prosp" in key]

    later = come_back(new_visitor, visitor, LATE)
    expect(later.score).to_have_text("1 of 2 pieces laid")
    tap(later, later.button("Undo"), later.item("pieces", "piece A"), (0, 0))
    expect(later.page.locator("#site-loading")).to_contain_text("will follow")
    let_python_start(later)
    early = later.position, later.notice.text_content()
    later.tap("Reset", later.item("pieces", "piece A"), (0, 0))
    assert "B" not in early[0]["answer"]
    assert early[0]["answer"] or early[1]
    assert early[0]["answer"] == later.position["answer"]


@pytest.mark.parametrize("link", ["", "#tile/a-puzzle-a-day"])
def test_a_calendar_shows_the_new_day_at_once_and_never_the_old(new_visitor, visitor, link):
    visitor.visit("tile")
    visitor.pick("a-puzzle-a-day")
    visitor.hint()
    old_date, day = visitor.score.text_content(), visitor.page.evaluate(_DAY)
    wait_until_prepared(visitor, day)

    later = come_back(new_visitor, visitor, LATE, link)
    expect(later.page.locator("input[type=date]")).to_have_value(day)
    new_date = later.score.text_content()
    let_python_start(later)
    assert set(later.page.evaluate("[...scores]")) - {""} == {new_date} != {old_date}


def test_a_view_of_another_day_or_position_is_not_shown(new_visitor, visitor):
    visitor.visit("tile")
    visitor.pick("a-puzzle-a-day")
    day = visitor.page.evaluate(_DAY)
    wait_until_prepared(visitor, day)
    forget = """async (day) => {
      for (const name of await caches.keys()) {
        await (await caches.open(name)).delete(`prospects/tile/${day}`);
      }
    }"""
    visitor.page.evaluate(forget, day)
    later = come_back(new_visitor, visitor, LATE)
    later.page.wait_for_timeout(500)
    expect(later.page.locator("#game")).to_have_attribute("data-state", "loading")

    key = "puzzles.v3.tile.builtin/a-puzzle-a-day"
    record = json.loads(later.page.evaluate("key => localStorage[key]", key))
    record["position"]["assisted"] = True
    later.page.evaluate("([key, text]) => (localStorage[key] = text)", [key, json.dumps(record)])
    last = come_back(new_visitor, later, EARLY)
    last.page.wait_for_timeout(500)
    expect(last.page.locator("#game")).to_have_attribute("data-state", "loading")


def test_if_python_fails_to_start_the_board_goes_and_nothing_is_lost(new_visitor, visitor):
    visitor.visit("fold")
    visitor.hint()
    wait_until_prepared(visitor)
    position, score = visitor.position, visitor.score.text_content()

    later = come_back(new_visitor, visitor)
    expect(later.score).to_have_text(score)
    tap(later, later.button("Hint"))
    later.page.evaluate("letFail()")
    expect(later.notice).to_contain_text("could not be loaded")
    later.click("Try again")
    expect(later.page.locator("#board")).to_be_visible()
    assert later.position == position
