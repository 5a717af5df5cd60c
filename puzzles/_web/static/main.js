// Starts the page. It draws and reports gestures; every rule is the server's.

import { Failure, listGames } from "./api.js";
import { guardDoubleClicks } from "./clicks.js";
import { watchDevice } from "./device.js";
import { Display } from "./display.js";
import { byId, html } from "./dom.js";
import { finishTyping } from "./fields.js";
import { offerFiles } from "./files.js";
import { listenToKeyboard } from "./keyboard.js";
import { Lessons } from "./lessons.js";
import { Library } from "./library.js";
import { watchForMidnight } from "./midnight.js";
import { listenToPointer } from "./pointer.js";
import { offerPrinting } from "./printing.js";
import { dispensable } from "./records.js";
import { DONE, Session } from "./session.js";
import { offerSharing } from "./sharing.js";
import { StartScreen } from "./start-screen.js";
import { onTrouble, recall, recallHere, remember, rememberHere } from "./storage.js";
import { Table } from "./table.js";

const OPENING_GAME = "laser";
const MAX_LINK = 100_000; // Enough to be refused as too long.
const TROUBLES = {
  failing:
    "This browser's storage is full or off, so closing the page will lose your progress. " +
    "Use “Back up everything” to keep it. Erasing “Recently deleted” makes room.",
  pruned:
    "This browser's storage was full, so the oldest of your undo steps gave way. " +
    "Every challenge has kept its position, the deleted ones too.",
};

/** @type {Session} The session of the puzzle that is showing. */
let session;
/** @type {Session[]} */
let sessions = [];
/** @type {StartScreen} */
let startScreen;
/** Only the static site's Python is slow to start. */
const prospects = document.getElementById("site") && (await import("./site/prospects.js"));

const lessons = new Lessons(() => session);
const table = new Table(async (gesture) => {
  const isAccepted = await session.send(gesture);
  if (session.position?.answer) lessons.withdraw();
  return isAccepted;
});
const display = new Display(table);

/** Shows the puzzle or the link that the address holds, or else what was played last. */
async function switchGame() {
  const named = (/** @type {string} */ name) => sessions.find(({ game }) => game.name === name);
  const { hash } = location;
  // A link may come percent-encoded, or with the full stop of the sentence that held it.
  const [first] = hash.slice(1).toLowerCase().split(/\W/);
  const isLink = /(\/|%(25)?2f).*\w/i.test(hash);
  finishTyping(); // Or Back would send the text to the next puzzle.
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  scrollTo(0, 0);
  session?.leave();
  session = [first, recallHere("game"), OPENING_GAME].map(named).find(Boolean) ?? sessions[0];
  if (document.documentElement.dataset.screen === "start") {
    table.forget();
    return startScreen.show();
  }
  startScreen.leave();
  const { game } = session;
  const link = isLink ? hash.slice(1, MAX_LINK) : undefined;
  const settle = () => history.replaceState(null, "", `#${game.name}`); // For Back to return to.
  rememberHere("game", game.name);
  if (!link) settle();
  for (const tab of byId("tabs").querySelectorAll("a")) {
    tab.ariaCurrent = tab.hash === `#${game.name}` ? "page" : null;
  }
  display.showGame(game);
  lessons.offer();
  prospects?.showProspect(session, link);
  // A link stays in the address until it has been answered, so that a reload does not lose it.
  if ((await session.enter(link)) && location.hash === hash) settle();
}

/**
 * That something was given up stays on the screen until it has been read.
 * @param {import("./storage.js").Trouble} trouble
 */
function showTrouble(trouble) {
  const warning = byId("warning");
  if (!trouble && warning.dataset.trouble === "pruned") return;
  warning.dataset.trouble = trouble;
  warning.hidden = !trouble;
  byId("warning-text").textContent = trouble && TROUBLES[trouble];
}

function toggleTheme() {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme || system) === "dark" ? "light" : "dark";
  remember("theme", dataset.theme);
}

/** @param {Game[]} games */
function start(games) {
  sessions = games.map((game) => new Session(game, display));
  for (const each of sessions) each.onShow = () => prospects?.keepProspects(each);
  startScreen = new StartScreen(sessions);
  const tabs = games.map(({ name, title }) => html("a", { href: `#${name}` }, title));
  byId("tabs").replaceChildren(...tabs);
  const clicks = {
    undo: () => session.travel(-1),
    redo: () => session.travel(1),
    done: () => table.send(DONE),
    cancel: () => session.channel.cancel(),
    theme: toggleTheme,
    "menu-theme": toggleTheme,
    "menu-start": () => (location.hash = "start"),
  };
  for (const [id, onClick] of Object.entries(clicks)) byId(id).addEventListener("click", onClick);
  for (const action of ["hint", "check", "solve", "reset"]) {
    byId(action).addEventListener("click", () => table.send({ action }));
  }
  byId("menu").addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement) byId("menu").togglePopover(false);
  });
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("click", ({ target }) => {
      if (target === dialog && dialog.ariaBusy !== "true") dialog.close();
    });
  }
  const library = new Library(() => session, table);
  for (const each of sessions) each.onRename = () => library.renameCurrent();
  watchForMidnight(() => session);
  offerFiles(() => session, sessions, display);
  offerPrinting(() => session, display);
  offerSharing(() => session);
  listenToPointer(table);
  listenToKeyboard(table, (distance) => session.travel(distance));
  addEventListener("hashchange", switchGame);
  switchGame();
}

document.documentElement.dataset.theme = recall("theme") ?? "";
watchDevice();
guardDoubleClicks();
onTrouble(showTrouble, dispensable);
byId("warning-read").addEventListener("click", () => (byId("warning").hidden = true));
byId("retry").addEventListener("click", () => (session ? switchGame() : location.reload()));
try {
  start(await listGames());
} catch (error) {
  if (!(error instanceof Failure)) throw error;
  display.showFailure(error.message);
  display.showBusy(false);
}
