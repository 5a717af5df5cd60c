// "Print": a PDF of this challenge, of a part of the list, of new ones, or of a
// calendar's answers.
// A book waits in no queue with the moves, so nothing but its own Cancel stops it.

import { ask, Failure } from "./api.js";
import { download } from "./bytes.js";
import { byId, html } from "./dom.js";
import { GROUPS } from "./library.js";
import { nameOf, sourceOf } from "./records.js";

/** @typedef {import("./session.js").Session} Session */

const NEW = "New ones";
const [ANSWERS, HINTS] = ["An answer for each day", "A hint for each day"];
const DECEMBER = 11;
const CANCELLED = "You cancelled it.";

/**
 * @param {() => Session} session That of the puzzle that is showing.
 * @param {import("./display.js").Display} display
 */
export function offerPrinting(session, display) {
  const select = (/** @type {string} */ id) => byId(id, HTMLSelectElement);
  const input = (/** @type {string} */ id) => byId(id, HTMLInputElement);
  const [what, level] = [select("print-what"), select("print-level")];
  level.append(...[...select("level").options].map((option) => option.cloneNode(true)));
  const upTo = select("print-up-to");
  const levels = [...level.options].map(({ value }) => value);
  const dialog = byId("print-dialog", HTMLDialogElement);
  /** @type {AbortController | null} */
  let running = null;
  const isLeaflet = () => [ANSWERS, HINTS].includes(what.value);
  const adapt = () => {
    byId("print-when").hidden = input("print-dates").disabled = !isLeaflet();
    byId("print-back").hidden = byId("print-extras").hidden = isLeaflet();
    byId("print-new").hidden = input("print-count").disabled = what.value !== NEW;
  };
  const offerHarderLevels = () => {
    const chosen = upTo.value;
    const harder = [...level.options].slice(level.selectedIndex + 1);
    const rising = harder.map(({ value }) => new Option(`To ${value}`, value));
    upTo.replaceChildren(new Option("No", ""), ...rising);
    if (rising.some(({ value }) => value === chosen)) upTo.value = chosen;
  };
  offerHarderLevels();

  byId("print").addEventListener("click", () => {
    if (running) return dialog.showModal();
    byId("print-news").textContent = "";
    const labels = [...selections(session(), levels).keys(), NEW];
    if (byId("game").classList.contains("calendar")) labels.splice(1, 0, ANSWERS, HINTS);
    input("print-dates").value ||= `${yearToPrint()}`;
    what.replaceChildren(...labels.map((label) => html("option", {}, label)));
    input("print-name").placeholder = session().game.title;
    adapt();
    dialog.showModal();
  });
  what.addEventListener("change", adapt);
  level.addEventListener("change", offerHarderLevels);
  byId("print-cancel").addEventListener("click", () => running?.abort(new Failure(CANCELLED)));
  byId("print-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (running) return;
    const { game, position } = session();
    const listed = selections(session(), levels).get(what.value);
    const count = input("print-count").valueAsNumber;
    const newOnes = { count, level: level.value, up_to: upTo.value || null, position };
    const contents = {
      challenges: listed ?? [],
      new: listed ? null : newOnes,
      answers: Boolean(select("print-answers").value),
      hints: Boolean(select("print-hints").value),
      worksheets: Boolean(select("print-layout").value),
    };
    const title = input("print-name").value.trim();
    const paper = select("print-paper").value;
    const [dates, hints] = [input("print-dates").value, what.value === HINTS];
    const question = isLeaflet()
      ? { type: "leaflet", position, dates, hints, title, paper }
      : { type: "print", ...contents, title: title || game.title, paper };
    const leaflet = `${position?.name}-${hints ? "hints" : "answers"}`;
    const book = what.selectedIndex ? game.name : position?.name;
    const name = `${title || (isLeaflet() ? leaflet : book)}.pdf`;
    running = new AbortController();
    showRunning(true);
    const notice = await print(game.name, question, name, running.signal);
    running = null;
    showRunning(false);
    byId("print-news").textContent = notice.text;
    byId("print-news").dataset.tone = notice.tone;
    display.showNotice(notice);
    if (notice.tone === "good") dialog.close();
  });
}

/** In December, a leaflet is for the coming year. */
function yearToPrint() {
  const now = new Date();
  return now.getMonth() === DECEMBER ? now.getFullYear() + 1 : now.getFullYear();
}

/** @param {boolean} running */
function showRunning(running) {
  byId("print-dialog").ariaBusy = `${running}`;
  byId("print-progress").hidden = !running;
  byId("print-make").hidden = running;
  byId("print-bar").removeAttribute("value");
  byId("print-news").textContent = "";
  byId("print").textContent = running ? "Printing…" : "Print…";
}

/**
 * @param {string} game
 * @param {Question} question
 * @param {string} name
 * @param {AbortSignal} signal
 * @returns {Promise<Notice>}
 */
async function print(game, question, name, signal) {
  const onProgress = (/** @type {Progress} */ { fraction }) => {
    if (fraction !== null) byId("print-bar", HTMLProgressElement).value = fraction;
  };
  try {
    /** @type {Book} */
    const { pdf, warnings } = await ask(game, question, { signal, onProgress });
    const bytes = Uint8Array.from(atob(pdf), (char) => char.charCodeAt(0));
    download(name, new Blob([bytes], { type: "application/pdf" }));
    const text = [`Your browser is saving ${name}`, ...warnings].join("\n");
    return { text, tone: warnings.length ? "plain" : "good" };
  } catch (error) {
    const cause = signal.aborted ? signal.reason : error;
    if (!(cause instanceof Failure)) reportError(cause);
    return { text: `No PDF was made. ${cause.message}`, tone: "error" };
  }
}

/**
 * What can be printed, as names and the questions that open them, by its label.
 * @param {Session} session
 * @param {string[]} levels
 */
function selections({ records, position }, levels) {
  /** @type {Map<string, [string, Question][]>} */
  const found = new Map([
    ["This challenge", [[position?.name ?? "", { type: "resume", kept: position }]]],
  ]);
  /** @type {(label: string, ids: import("./records.js").Id[]) => void} */
  const add = (label, ids) => {
    /** @type {[string, Question][]} */
    const questions = ids.map((id) => [nameOf(id), records.question(id)]);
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
