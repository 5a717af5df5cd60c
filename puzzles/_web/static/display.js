// Puts the server's replies on the screen.

import { Controls } from "./controls.js";
import { button, byId } from "./dom.js";

/**
 * @typedef {object} Standing What the page itself knows of the challenge.
 * @property {import("./records.js").Id} id
 * @property {string} title
 * @property {Result | undefined} best
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {News} [news]
 */

/** @typedef {{text: string, label?: string, act?: () => unknown}} News A loss, and its remedy. */

// Above the board, more lines would push it from under the pointer. So of a longer survey the
// chip shows the verdict before the colon, and the whole is among the messages.
const CHIP_LENGTH = 40;
const TOOLS_PADDING_PX = 12;
const LONG_NOTICE = 80; // A phone sets a longer one in smaller type.

export class Display {
  #table;
  #controls;
  /** The challenge and the mode. */
  #scene = "";
  /** A survey's board stays up until the next survey, so that the plain one does not flash. */
  #surveyHasBoard = false;
  #game = "";

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.#table = table;
    this.#controls = new Controls(table, (text) => this.showNotice({ text, tone: "bad" }));
    byId("tools").addEventListener("scroll", showWhetherMoreIsBelow);
    new ResizeObserver(showWhetherMoreIsBelow).observe(byId("tools"));
  }

  /**
   * Names the puzzle, and takes the last one's board away until a reply brings its own.
   * @param {Game} game
   */
  showGame({ name, title, goal }) {
    this.#game = name;
    document.title = `${title} · Puzzles`;
    byId("title").textContent = title;
    byId("goal").textContent = goal;
    byId("short-goal").textContent = "";
    byId("challenge-name").textContent = "Challenges";
    byId("best").textContent = "";
    this.#scene = "";
    this.showSurvey(null);
    this.showNotice({ text: "", tone: "plain" });
    this.#table.forget();
    showState("loading");
  }

  /**
   * @param {Reply} reply
   * @param {Standing} standing
   */
  showReply({ view, notice, select }, { id, title, best, canUndo, canRedo, news }) {
    const scene = `${view.editing || id}`;
    if (scene !== this.#scene) {
      this.showSurvey(null);
      this.#table.startAfresh();
      byId("tools").scrollTop = 0;
    }
    this.#scene = scene;
    showState("ready");
    if (!this.#surveyHasBoard) this.#table.board.paint(view.board);
    this.#table.show(view, select);
    this.#controls.show(view, `${this.#game}.${id}`);
    this.showNotice(notice ?? { text: view.result ? "Well done!" : "", tone: "good" }, news);
    byId("game").classList.toggle("editing", view.editing);
    byId("game").classList.toggle("calendar", view.is_calendar);
    byId("challenge-name").textContent = title;
    byId("challenge").classList.toggle("solved", Boolean(best));
    byId("best").textContent = best?.cost ? `Your best: ${best.text}` : (best?.text ?? "");
    byId("score").textContent = view.score;
    byId("help").textContent = view.help;
    byId("touch-help").textContent = view.touch_help || view.help;
    const help = byId(document.documentElement.dataset.input === "touch" ? "touch-help" : "help");
    byId("short-goal").textContent = (view.editing ? help : byId("goal")).textContent;
    byId("won").hidden = !view.won;
    byId("next").textContent = view.next.label;
    byId("next").classList.toggle("primary", view.won);
    byId("hint").classList.toggle("primary", !view.won);
    byId("won").textContent = view.result ? "✓ Solved" : "Solved with help";
    byId("won").classList.toggle("own", Boolean(view.result));
    byId("undo", HTMLButtonElement).disabled = !canUndo;
    byId("redo", HTMLButtonElement).disabled = !canRedo;
    showWhetherMoreIsBelow();
  }

  /**
   * @param {Notice} notice
   * @param {News} [news]
   */
  showNotice({ text, tone, remedy }, news) {
    byId("news").textContent = news?.text ?? "";
    const offer = remedy
      ? { label: remedy.label, act: () => this.#table.send({ action: remedy.action }) }
      : news;
    const wayBack = offer?.act && [button({ id: "way-back" }, offer.act, offer.label ?? "")];
    byId("way-back-place").replaceChildren(...(wayBack ?? []));
    byId("notice").textContent = text;
    byId("notice").dataset.tone = tone;
    byId("notice").classList.toggle("long", text.length > LONG_NOTICE);
    byId("notice").classList.toggle("quoting", /^['"]/.test(text)); // Typed text keeps its case.
  }

  /** @param {string} text */
  showFailure(text) {
    this.showNotice({ text, tone: "error" });
    if (!this.#table.view) showState("failed");
  }

  awaitSurvey() {
    byId("survey").ariaBusy = "true";
  }

  /** @param {Survey | null} survey */
  showSurvey(survey) {
    const chip = byId("survey");
    const text = survey?.text ?? "";
    const isLong = text.length > CHIP_LENGTH;
    const verdict = isLong ? text.split(":")[0] : text;
    const reason = document.createElement("span");
    reason.textContent = text.slice(verdict.length);
    chip.replaceChildren(...(isLong ? [verdict, reason] : [text]));
    chip.dataset.tone = byId("long-survey").dataset.tone = survey?.tone;
    chip.ariaBusy = "false";
    byId("long-survey").textContent = isLong ? text : "";
    this.#showSurveyBoard(survey?.board ?? null);
  }

  /**
   * @param {Progress | null} progress
   * @param {boolean} awaited Whether the player asked for it. A survey's never hides a notice.
   */
  showProgress(progress, awaited = false) {
    const isSaying = Boolean(byId("notice").textContent || byId("news").textContent);
    byId("progress").hidden = !progress || (!awaited && isSaying);
    if (!progress) return;
    const { seconds, nodes, fraction } = progress;
    const bar = byId("progress-bar", HTMLProgressElement);
    if (fraction === null) bar.removeAttribute("value");
    else bar.value = fraction;
    const tried = new Intl.NumberFormat("en", { notation: "compact" }).format(nodes);
    const text = `Searching: ${seconds.toFixed(0)} s${nodes ? `, ${tried} positions` : ""}`;
    byId("progress-text").textContent = text;
    if (byId("survey").ariaBusy === "true") {
      byId("survey").textContent = "Searching…";
      byId("survey").dataset.tone = "plain";
      this.#showSurveyBoard(null);
    }
  }

  /** @param {boolean} busy */
  showBusy(busy) {
    byId("game").ariaBusy = `${busy}`;
  }

  /** @param {Picture | null} picture */
  #showSurveyBoard(picture) {
    const shown = picture ?? (this.#surveyHasBoard && this.#table.view?.board);
    if (shown) this.#table.board.paint(shown);
    this.#surveyHasBoard = Boolean(picture);
  }
}

/** @param {"loading" | "failed" | "ready"} state */
function showState(state) {
  byId("game").dataset.state = state;
  byId("retry").hidden = state !== "failed";
  for (const part of document.querySelectorAll(".needs-board")) {
    part.toggleAttribute("inert", state !== "ready");
  }
}

/** A phone shows no scroll bar. */
function showWhetherMoreIsBelow() {
  const { scrollHeight, scrollTop, clientHeight } = byId("tools");
  byId("more-below").hidden = scrollHeight - scrollTop - clientHeight < TOOLS_PADDING_PX;
}
