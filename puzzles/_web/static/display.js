// Puts the server's replies on the screen.

import { Controls } from "./controls.js";
import { byId } from "./dom.js";

export class Display {
  #table;
  #controls;
  #library;
  /** A survey's board stays up until the next survey, so that the plain one does not flash. */
  #surveyHasBoard = false;

  /**
   * @param {import("./table.js").Table} table
   * @param {import("./library.js").Library} library
   */
  constructor(table, library) {
    this.#table = table;
    this.#controls = new Controls(table);
    this.#library = library;
  }

  /**
   * @param {Reply} reply
   * @param {import("./history.js").History} history
   */
  showReply({ position, view, notice }, history) {
    if (!this.#surveyHasBoard) this.#table.board.paint(view.board);
    this.#table.show(view);
    this.#controls.show(view);
    this.#library.showName(position.name);
    this.showNotice(notice ?? { text: view.won ? "Well done!" : "", tone: "good" });
    byId("score").textContent = view.score;
    byId("help").textContent = view.help;
    byId("won").hidden = !view.won;
    byId("undo", HTMLButtonElement).disabled = !history.peek(-1);
    byId("redo", HTMLButtonElement).disabled = !history.peek(1);
  }

  /** @param {Notice} notice */
  showNotice({ text, tone }) {
    byId("notice").textContent = text;
    byId("notice").dataset.tone = tone;
    // On a phone, the button that failed may be far below the board.
    if (tone === "error") byId("notice").scrollIntoView({ block: "nearest" });
  }

  awaitSurvey() {
    byId("survey").ariaBusy = "true";
  }

  /** @param {Survey | null} survey */
  showSurvey(survey) {
    const chip = byId("survey");
    chip.textContent = survey?.text ?? "";
    chip.dataset.tone = survey?.tone;
    chip.ariaBusy = "false";
    this.#showSurveyBoard(survey?.board ?? null);
  }

  /** @param {Progress | null} progress */
  showProgress(progress) {
    byId("progress").hidden = !progress;
    if (!progress) return;
    const { seconds, nodes, fraction } = progress;
    const bar = byId("progress-bar", HTMLProgressElement);
    if (fraction === null) bar.removeAttribute("value");
    else bar.value = fraction;
    const tried = new Intl.NumberFormat("en", { notation: "compact" }).format(nodes);
    byId("progress-text").textContent = `Searching: ${seconds.toFixed(0)} s, ${tried} positions`;
    if (byId("survey").ariaBusy === "true") {
      byId("survey").textContent = "";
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
