// What the start screen has of this browser's own: the player's puzzles, and Restore. A page on an
// iPhone's home screen begins with empty storage, so that must not take a visit to a game.

import { ask, Failure } from "./api.js";
import { merge, summary } from "./backups.js";
import { byId, drawn, html } from "./dom.js";
import { nameOf, sourceOf } from "./records.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("./records.js").Entry & {session: Session}} Own */

const FIRST_FEW = 6; // More would push the boards far down.

export class StartScreen {
  #sessions;
  #drawing = new AbortController();

  /** @param {Session[]} sessions */
  constructor(sessions) {
    this.#sessions = sessions;
    const chooser = byId("start-file", HTMLInputElement);
    byId("start-restore").addEventListener("click", () => chooser.click());
    chooser.addEventListener("change", async () => {
      const file = chooser.files?.[0];
      if (file) await this.#restore(file);
      chooser.value = "";
    });
    byId("start-all").addEventListener("click", () => this.show(Infinity));
  }

  /** Lists the player's own puzzles, the latest first. */
  show(most = FIRST_FEW) {
    const all = this.#sessions
      .flatMap((session) => session.records.stored().map((entry) => ({ ...entry, session })))
      .filter(({ id }) => sourceOf(id) === "mine")
      .sort((one, other) => other.record.time - one.record.time);
    const listed = all.slice(0, most).map((own) => ({ own, frame: html("span") }));
    byId("start-list").replaceChildren(...listed.map(({ own, frame }) => entryOf(own, frame)));
    byId("start-own").hidden = !all.length;
    byId("start-all").hidden = all.length <= most;
    byId("start-all").textContent = `Show all ${all.length}`;
    this.#drawing.abort();
    this.#drawing = new AbortController();
    drawPictures(listed, this.#drawing.signal);
  }

  leave() {
    this.#drawing.abort();
    tell({ text: "", tone: "plain" });
  }

  /** @param {File} file */
  async #restore(file) {
    tell({ text: `Restoring ${file.name}…`, tone: "plain" });
    const [{ game }] = this.#sessions;
    try {
      tell(summary(await merge(file, this.#sessions, (question) => ask(game.name, question))));
      this.show();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      tell({ text: error.message, tone: "error" });
    }
  }
}

/** @param {Notice} notice */
function tell({ text, tone }) {
  byId("start-news").textContent = text;
  byId("start-news").dataset.tone = tone;
}

/**
 * @param {Own} own
 * @param {HTMLElement} frame For its picture.
 */
function entryOf({ id, record, session }, frame) {
  const { name, title } = session.game;
  const note = html("small", {}, record.standing === "draft" ? `${title}, a draft` : title);
  const link = html("a", { href: `#${name}` }, frame, nameOf(id), note);
  link.addEventListener("click", () => session.turnTo(id));
  return html("li", {}, link);
}

/**
 * One at a time, so that a tap waits for one at most.
 * @param {{own: Own, frame: HTMLElement}[]} listed
 * @param {AbortSignal} signal
 */
async function drawPictures(listed, signal) {
  try {
    for (const { own, frame } of listed) {
      /** @type {Reply | null} */
      const reply = await ask(own.game, { type: "resume", kept: own.record.position });
      if (signal.aborted) return;
      if (reply) frame.replaceChildren(drawn(reply.view.board));
    }
  } catch (error) {
    if (!(error instanceof Failure)) throw error; // The names will do.
  }
}
