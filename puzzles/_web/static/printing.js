// "Print": a PDF of this challenge, of a part of the list, or of new ones.

import { byId, html } from "./dom.js";
import { download } from "./files.js";
import { GROUPS } from "./library.js";
import { nameOf, sourceOf } from "./records.js";

/** @typedef {import("./session.js").Session} Session */

const NEW = "New ones";

/**
 * @param {() => Session} session That of the puzzle that is showing.
 * @param {import("./display.js").Display} display
 */
export function offerPrinting(session, display) {
  const select = (/** @type {string} */ id) => byId(id, HTMLSelectElement);
  const input = (/** @type {string} */ id) => byId(id, HTMLInputElement);
  const [what, level] = [select("print-what"), select("print-level")];
  level.append(...[...select("level").options].map((option) => option.cloneNode(true)));
  const levels = [...level.options].map(({ value }) => value);
  const adapt = () => {
    byId("print-new").hidden = input("print-count").disabled = what.value !== NEW;
  };

  byId("print").addEventListener("click", () => {
    const labels = [...selections(session(), levels).keys(), NEW];
    what.replaceChildren(...labels.map((label) => html("option", {}, label)));
    input("print-name").placeholder = session().game.title;
    adapt();
    byId("print-dialog", HTMLDialogElement).showModal();
  });
  what.addEventListener("change", adapt);
  byId("print-form").addEventListener("submit", () => {
    const { channel, game, position } = session();
    const generate = { type: "generate", level: level.value, position };
    const length = input("print-count").valueAsNumber;
    const challenges =
      selections(session(), levels).get(what.value) ?? Array.from({ length }, () => generate);
    const title = input("print-name").value.trim();
    const [paper, answers] = [select("print-paper").value, Boolean(select("print-answers").value)];
    const question = { type: "print", challenges, title: title || game.title, paper, answers };
    channel.enqueue(async () => {
      /** @type {Book} */
      const { pdf, warnings } = await channel.ask(question);
      const name = `${title || (what.selectedIndex ? game.name : position?.name)}.pdf`;
      const bytes = Uint8Array.from(atob(pdf), (char) => char.charCodeAt(0));
      download(name, new Blob([bytes], { type: "application/pdf" }));
      const text = [`Your browser is saving ${name}`, ...warnings].join("\n");
      display.showNotice({ text, tone: warnings.length ? "plain" : "good" });
    });
  });
}

/**
 * What can be printed, as the questions that open it, by its label.
 * @param {Session} session
 * @param {string[]} levels
 */
function selections({ records, position }, levels) {
  /** @type {Map<string, Question[]>} */
  const found = new Map([["This challenge", [{ type: "resume", kept: position }]]]);
  /** @type {(label: string, ids: import("./records.js").Id[]) => void} */
  const add = (label, ids) => {
    const questions = ids.map((id) => records.question(id));
    if (ids.length) found.set(`${label} (${ids.length})`, questions);
  };
  for (const [source, label] of Object.entries(GROUPS)) {
    const ids = records.all().filter((id) => sourceOf(id) === source);
    if (source !== "builtin") add(label, ids);
    for (const level of source === "builtin" ? levels : []) {
      const graded = ids.filter((id) => nameOf(id).startsWith(level));
      add(`${label}, ${level}`, graded);
    }
  }
  return found;
}
