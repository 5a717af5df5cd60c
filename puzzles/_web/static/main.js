// Starts the page. It draws and reports gestures; every rule is the server's.

import { listGames } from "./api.js";
import { Display } from "./display.js";
import { byId, html } from "./dom.js";
import { listenToKeyboard } from "./keyboard.js";
import { Library } from "./library.js";
import { listenToPointer } from "./pointer.js";
import { Session } from "./session.js";
import { recall, remember } from "./storage.js";
import { Table } from "./table.js";

const OPENING_GAME = "laser";

/** @type {Session} The session of the game that is showing. */
let session;

const table = new Table((gesture) => session.send(gesture));
/** @type {Library} */
const library = new Library(
  () => session,
  (text) => display.showNotice({ text, tone: "error" }),
);
const display = new Display(table, library);

const games = (await listGames()).map((game) => ({
  ...game,
  session: new Session(game.name, display),
  tab: html("a", { href: `#${game.name}` }, game.title),
}));

/** Shows the game that the address names, or else the one that was played last. */
function switchGame() {
  const named = (/** @type {string} */ name) => games.find((each) => each.name === name);
  const wanted = [location.hash.slice(1), recall("game"), OPENING_GAME];
  const game = wanted.map(named).find(Boolean) ?? games[0];
  remember("game", game.name);
  document.title = `${game.title} · Puzzles`;
  byId("title").textContent = game.title;
  byId("goal").textContent = game.goal;
  for (const { tab } of games) tab.ariaCurrent = tab === game.tab ? "page" : null;

  session?.leave();
  table.forget();
  display.showSurvey(null);
  session = game.session;
  session.enter();
  library.restock();
}

function toggleTheme() {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme || system) === "dark" ? "light" : "dark";
  remember("theme", dataset.theme);
}

const clicks = {
  hint: () => session.send({ action: "hint" }),
  check: () => session.send({ action: "check" }),
  solve: () => session.send({ action: "solve" }),
  reset: () => session.send({ action: "reset" }),
  undo: () => session.travel(-1),
  redo: () => session.travel(1),
  cancel: () => session.cancel(),
  theme: toggleTheme,
};

document.documentElement.dataset.theme = recall("theme") ?? "";
byId("tabs").replaceChildren(...games.map(({ tab }) => tab));
for (const [id, onClick] of Object.entries(clicks)) byId(id).addEventListener("click", onClick);
listenToPointer(table);
listenToKeyboard(table, (steps) => session.travel(steps));
addEventListener("hashchange", switchGame);
switchGame();
