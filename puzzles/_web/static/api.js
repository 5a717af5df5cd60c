// Asks Python, which is either the server of `puzzles play` or the static site's worker.

import * as server from "./server.js";

/** A failure whose message is meant for the player. */
export class Failure extends Error {}

/** @type {Record<number, string | undefined>} Python's own words here are for programmers. */
const REFUSALS = {
  400: "The server did not understand the page. Reload it: your position is kept.",
  403: "The server refuses this page. Open the address that 'puzzles play' printed.",
  413: "That is too large for the page. The command line can still work on it.",
};

/** @returns {Transport | Promise<Transport>} The site's starts Python when it is first imported. */
function transport() {
  return document.getElementById("site") ? import("./site/transport.js") : server;
}

/** @returns {Promise<Game[]>} */
export async function listGames() {
  return resultOf(await (await transport()).games());
}

/**
 * Aborting `signal` stops the search too.
 * @param {string} game
 * @param {Question} question
 * @param {Watch} watch
 * @returns {Promise<any>}
 */
export async function ask(game, question, watch = {}) {
  const last = await (await transport()).exchange(game, JSON.stringify(question), watch);
  watch.signal?.throwIfAborted();
  return resultOf(last);
}

/** @param {Line} last */
function resultOf(last) {
  if ("result" in last) return last.result;
  throw new Failure(REFUSALS[last.refused ?? 0] ?? last.error);
}
