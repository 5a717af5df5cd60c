// The list of challenges, with the solved ones marked, and the way to the next one.

import { button, byId, html } from "./dom.js";
import { nameOf, sourceOf } from "./records.js";
import { recall, remember } from "./storage.js";

/** @typedef {import("./records.js").Id} Id */

/** @type {Record<import("./records.js").Source, string>} */
export const GROUPS = {
  mine: "Your own",
  folder: "Your folder",
  builtin: "Built in",
  generated: "Generated",
};
const STANDINGS = { "": "", begun: "Begun", helped: "Solved with help", draft: "Draft" };
const MAX_NAME_LENGTH = 60;

export class Library {
  #dialog = byId("list-dialog", HTMLDialogElement);
  #level = byId("level", HTMLSelectElement);
  #showsDeleted = false;
  #session;
  #board;

  /**
   * @param {() => import("./session.js").Session} session That of the puzzle that is showing.
   * @param {import("./table.js").Table} table Its board gets the keys after a choice.
   */
  constructor(session, table) {
    this.#session = session;
    this.#board = table.board;
    byId("challenge").addEventListener("click", () => this.#open());
    this.#chooseLevel(`${recall("level")}`);
    this.#level.addEventListener("change", () => remember("level", this.#level.value));
    byId("generate").addEventListener("click", () => session().generate(this.#level.value));
    byId("next").addEventListener("click", () => {
      this.#goOn(table.view?.next);
      table.board.focus();
    });
  }

  renameCurrent() {
    const [{ id }, entry] = [this.#session(), this.#open()?.parentElement];
    if (id && entry) this.#askName(id, entry);
  }

  /** @returns {HTMLElement | null} The entry of the challenge that is showing. */
  #open() {
    this.#draw();
    this.#dialog.showModal();
    /** @type {HTMLElement | null} */
    const current = this.#dialog.querySelector("[aria-current]");
    current?.focus();
    return current;
  }

  /** @param {Next | undefined} next As the game has it. Generated challenges are in no list. */
  #goOn(next) {
    const session = this.#session();
    const generated = session.id && sourceOf(session.id) === "generated" && nameOf(session.id);
    if (next?.way === "gesture") return session.send({ action: "next" });
    if (next?.way === "builtin") return session.open(`builtin/${next.name}`);
    if (generated) this.#chooseLevel(generated);
    if (generated || next?.way === "generate") return session.generate(this.#level.value);
    return session.nextInList();
  }

  /** @param {string} name A generated challenge's begins with its level. */
  #chooseLevel(name) {
    const option = [...this.#level.options].find(({ value }) => name.startsWith(value));
    if (option) option.selected = true;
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
    byId("list").replaceChildren(...groups, ...this.#deleted());
    byId("list-news").replaceChildren(...news);
  }

  #deleted() {
    const deleted = this.#session().records.deleted();
    const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
    const entries = deleted.map(({ id, record: { past, time }, deleted: kind, key }) => {
      const steps = `${past.length} undone ${past.length === 1 ? "step" : "steps"}`;
      const note = `${kind === "undone" ? steps : "Deleted"}, ${when.format(time)}`;
      const text = [html("strong", {}, nameOf(id)), html("small", {}, note)];
      const look = { class: "quiet", "aria-label": `Put back ${nameOf(id)}` };
      const putBack = button(look, () => this.#putBack(id, key), "Put back");
      return html("li", {}, html("div", { class: "entry" }, ...text), putBack);
    });
    const title = html("summary", {}, `Recently deleted (${deleted.length})`);
    const erase = () => this.#erase(deleted.map(({ key }) => key));
    const part = html(
      "details",
      {},
      title,
      html("ul", { "aria-label": "Recently deleted" }, ...entries),
      button({ class: "quiet" }, erase, "Erase these…"),
    );
    part.open = this.#showsDeleted;
    part.addEventListener("toggle", () => (this.#showsDeleted = part.open));
    return deleted.length ? [part] : [];
  }

  /** @param {Id} id */
  #entry(id) {
    const session = this.#session();
    const [name, best] = [session.titleOf(id), session.records.best(id)];
    const standing = STANDINGS[session.records.read(id)?.standing ?? ""];
    const choose = () => {
      session.open(id);
      this.#dialog.close();
      this.#board.focus();
    };
    const note = html("small", {}, best ? `✓ ${best.text}` : standing);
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
    const session = this.#session();
    const rename = async () => {
      const name = input.value.trim();
      if (name && name !== nameOf(id)) await session.rename(id, name);
      this.#draw();
    };
    input.value = nameOf(id);
    input.addEventListener("keydown", ({ key }) => {
      if (key === "Enter") rename();
      if (key === "Escape") input.value = nameOf(id);
    });
    this.#dialog.addEventListener("close", () => input.isConnected && rename(), { once: true });
    entry.replaceChildren(input, button({}, rename, "OK"));
    input.select();
  }

  /** @param {Id} id */
  async #delete(id) {
    const key = await this.#session().remove(id);
    if (!key) return;
    const undo = button({}, () => this.#putBack(id, key), "Bring it back");
    this.#draw(`Deleted ${nameOf(id)}.`, undo);
    undo.focus({ preventScroll: true });
  }

  /**
   * @param {Id} id
   * @param {string} key
   */
  async #putBack(id, key) {
    const home = await this.#session().putBack(key);
    if (!home) return this.#draw();
    const renamed = nameOf(home) === nameOf(id) ? "" : `, as ${nameOf(home)}`;
    this.#draw(`Put back ${nameOf(id)}${renamed}.`);
  }

  /** @param {string[]} keys Those on the screen: another tab may have deleted more since. */
  #erase(keys) {
    if (!confirm("Erase all of this puzzle's “Recently deleted”? That cannot be undone.")) return;
    this.#session().records.erase(keys);
    this.#draw("Erased.");
  }
}
