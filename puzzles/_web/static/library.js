// The list of challenges, with the solved ones marked, and the ways to the next one.

import { button, byId, html } from "./dom.js";
import { nameOf, sourceOf } from "./records.js";

/** @typedef {import("./records.js").Id} Id */

/** @type {Record<import("./records.js").Source, string>} */
export const GROUPS = {
  mine: "Your own",
  folder: "Your folder",
  builtin: "Built in",
  generated: "Generated",
};
const MAX_NAME_LENGTH = 60;

export class Library {
  #dialog = byId("list-dialog", HTMLDialogElement);
  #session;
  #board;

  /**
   * @param {() => import("./session.js").Session} session That of the puzzle that is showing.
   * @param {import("./board.js").Board} board It gets the keys after a choice.
   */
  constructor(session, board) {
    this.#session = session;
    this.#board = board;
    byId("challenge").addEventListener("click", () => {
      this.#draw();
      this.#dialog.showModal();
      const current = this.#dialog.querySelector("[aria-current]");
      if (current instanceof HTMLElement) current.focus();
    });
    byId("generate").addEventListener("click", () => this.#generate());
    byId("next").addEventListener("click", () => this.#next());
    byId("onward").addEventListener("click", () => {
      const { id } = session();
      if (id && sourceOf(id) === "generated") this.#generate();
      else this.#next();
      board.focus();
    });
  }

  #generate() {
    this.#session().generate(byId("level", HTMLSelectElement).value);
  }

  #next() {
    const session = this.#session();
    session.open(() => {
      const ids = session.records.all();
      return ids[(ids.findIndex((id) => id === session.id) + 1) % ids.length];
    });
  }

  /** @param {(Node | string)[]} news What has just been done to the list. */
  #draw(...news) {
    const { records } = this.#session();
    const all = records.all();
    const groups = Object.entries(GROUPS).flatMap(([source, title]) => {
      const ids = all.filter((id) => sourceOf(id) === source);
      const solved = ids.filter((id) => records.best(id)).length;
      const tally = html("small", {}, `${solved} of ${ids.length} solved`);
      const entries = ids.map((id) => this.#entry(id));
      const list = html("ul", { "aria-label": title, "data-source": source }, ...entries);
      return ids.length ? [html("h3", {}, title, tally), list] : [];
    });
    byId("list").replaceChildren(...groups);
    byId("list-news").replaceChildren(...news);
  }

  /** @param {Id} id */
  #entry(id) {
    const session = this.#session();
    const [name, best] = [nameOf(id), session.records.best(id)];
    const begun = session.records.position(id)?.answer ? "Begun" : "";
    const choose = () => {
      session.open(id);
      this.#dialog.close();
      this.#board.focus();
    };
    const note = html("small", {}, best ? `✓ ${best.text}` : begun);
    const look = { class: best ? "entry solved" : "entry" };
    const opener = button(look, choose, html("strong", {}, name), note);
    if (id === session.id) opener.ariaCurrent = "true";
    const entry = html("li", {}, opener);
    /** @type {(verb: string, onClick: () => void) => HTMLElement} */
    const tool = (verb, onClick) =>
      button({ class: "quiet", "aria-label": `${verb} ${name}` }, onClick, verb);
    if (sourceOf(id) === "mine" || sourceOf(id) === "generated") {
      const askName = () => this.#askName(id, entry);
      const remove = () => this.#delete(id);
      entry.append(tool("Rename", askName), tool("Delete", remove));
    }
    return entry;
  }

  /**
   * @param {Id} id
   * @param {HTMLElement} entry
   */
  #askName(id, entry) {
    const input = html("input", { "aria-label": "New name", maxlength: MAX_NAME_LENGTH });
    const rename = async () => {
      const session = this.#session();
      const name = input.value.trim();
      if (name && name !== nameOf(id)) {
        const to = session.records.unused(name);
        session.records.move(id, to);
        if (id === session.id) await session.open(to);
      }
      this.#draw();
    };
    input.value = nameOf(id);
    input.addEventListener("keydown", ({ key }) => key === "Enter" && rename());
    entry.replaceChildren(input, button({}, rename, "Done"));
    input.select();
  }

  /** @param {Id} id */
  async #delete(id) {
    const session = this.#session();
    if (id === session.id) await session.open(`builtin/${session.records.listing.opening}`);
    const putBack = session.records.remove(id);
    const regret = () => {
      putBack();
      this.#draw();
    };
    const undo = button({}, regret, "Bring it back");
    this.#draw(`Deleted ${nameOf(id)}.`, undo);
    undo.focus();
  }
}
