// Shows a board at once, while Python is still starting. After each change, Python prepares what
// later visits will show, and says on which day each holds: see puzzles/_play/prospects.py.
//
// They are kept in this build's cache. So they take no room from the player's games, and no page
// draws a view of another build.

import { ask, Failure } from "../api.js";
import { samePosition } from "../history.js";
import { recallHere } from "../storage.js";
import { build } from "./build.js";

/** @typedef {import("../session.js").Session} Session */

/**
 * @typedef {object} Origin What a prospect was made from.
 * @property {import("../records.js").Id} id
 * @property {KeptPosition} position
 * @property {Listing} listing
 */

const ROOT = new URL(".", location.href).href;
const CACHE = `puzzles ${ROOT} ${build.name}`; // As service-worker.js names it.
const LATEST = "latest"; // The prospect of the last visit's day. The others go by their dates.
const REST_MS = 500; // The coming days wait for a pause in the play.

/** @type {Map<Session, {origin: Origin, day: string, request: AbortController}>} */
const prepared = new Map();
/** Those of the puzzle that was played last are read while the page is still being built. */
const lastGame = `${recallHere("game")}`;
const readAhead = new Map([[lastGame, readBoth(lastGame)]]);

/**
 * Call it just before the session is entered. If Python replies first, it shows nothing.
 * @param {Session} session
 * @param {string} [link]
 */
export async function showProspect(session, link) {
  const { game, records } = session;
  const found = await (readAhead.get(game.name) ?? readBoth(game.name));
  readAhead.clear();
  const id = records.last;
  const position = id && records.position(id);
  const kept = found.find((each) => {
    const holds = each && (each.prospect.day ?? localDay()) === localDay();
    return holds && each.id === id && position && samePosition(each.position, position);
  });
  if (!kept) return;
  const { arrived, as_left: asLeft } = kept.prospect;
  // A link to a built-in challenge goes on with the game that is kept of it, in play.
  const leadsHere = link === kept.id.replace(/^builtin\//, `${game.name}/`);
  if (link && (!leadsHere || arrived.view.editing)) return;
  const isReload = !link && records.isVisited(kept.id);
  session.anticipate(kept.id, isReload && asLeft ? asLeft : arrived, kept.listing);
}

/**
 * Call it whenever the session has shown one of Python's replies.
 * @param {Session} session
 */
export async function keepProspects(session) {
  const { game, id, position, records, channel } = session;
  if (!id || !position) return;
  if (!channel.isLast) {
    setTimeout(() => keepProspects(session), REST_MS); // The moves that wait come first.
    return;
  }
  const [last, day] = [prepared.get(session), localDay()];
  const isDone = last?.day === day && last.origin.id === id;
  if (isDone && samePosition(last.origin.position, position)) return;
  last?.request.abort();
  const [origin, request] = [{ id, position, listing: records.listing }, new AbortController()];
  prepared.set(session, { origin, day, request });
  try {
    await prepare(game.name, origin, request.signal);
  } catch (error) {
    // Without a prospect, the next visit only waits for Python.
    if (!(error instanceof Failure || error instanceof DOMException)) throw error;
  }
}

/**
 * @param {string} game
 * @param {Origin} origin
 * @param {AbortSignal} signal
 */
async function prepare(game, origin, signal) {
  if (!("caches" in self)) return; // Plain HTTP has none.
  const { position } = origin;
  /** @type {Prospect} One view never looks up from its work, so it is not asked to stop. */
  const today = await ask(game, { type: "today's prospect", position });
  signal.throwIfAborted();
  await write(addressOf(game, LATEST), { ...origin, prospect: today });
  if (!today.day) return;

  await new Promise((resolve) => setTimeout(resolve, REST_MS));
  const coming = await prospectsAfter(today.day, game, position, signal);
  const cache = await caches.open(CACHE);
  for (const { url } of await cache.keys()) {
    const isOfADay = url.startsWith(addressOf(game, "")) && url !== addressOf(game, LATEST);
    if (isOfADay) await cache.delete(url);
  }
  for (const prospect of coming) {
    await write(addressOf(game, prospect.day), { ...origin, prospect });
  }
}

/**
 * @param {string} today
 * @param {string} game
 * @param {KeptPosition} position
 * @param {AbortSignal} signal
 */
async function prospectsAfter(today, game, position, signal) {
  /** @type {Prospect[]} */
  const coming = [];
  for (;;) {
    const after = coming.at(-1)?.day ?? today;
    /** @type {Prospect | null} */
    const next = await ask(game, { type: "next day's prospect", position, after }, { signal });
    if (!next) return coming;
    coming.push(next);
  }
}

/**
 * @param {string} address
 * @param {Origin & {prospect: Prospect}} kept
 */
async function write(address, kept) {
  const cache = await caches.open(CACHE);
  await cache.put(address, new Response(JSON.stringify(kept)));
}

/** @param {string} game */
function readBoth(game) {
  return Promise.all([read(game, LATEST), read(game, localDay())]);
}

/**
 * @param {string} game
 * @param {string} day
 * @returns {Promise<(Origin & {prospect: Prospect}) | undefined>}
 */
async function read(game, day) {
  try {
    const response = await caches.match(addressOf(game, day), { cacheName: CACHE });
    return await response?.json();
  } catch {
    return undefined;
  }
}

/** @type {(game: string, day: string | null) => string} */
function addressOf(game, day) {
  return `${ROOT}prospects/${game}/${day}`;
}

/** As 2027-01-31. `Intl` would take a while to start. */
function localDay() {
  const now = new Date();
  const shifted = new Date(now.getTime() - now.getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 10);
}
