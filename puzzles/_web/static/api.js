// Talks to the server. An answer is lines of JSON: progress, and then a result or an error.

/** A failure whose message is meant for the player. */
export class Failure extends Error {}

const UNREACHABLE = "The server does not answer. Is 'puzzles play' still running?";

/** @type {Record<number, string | undefined>} The server's own words here are for programmers. */
const REFUSALS = {
  400: "The server did not understand the page. Reload it: your position is kept.",
  403: "The server refuses this page. Open the address that 'puzzles play' printed.",
  413: "That is too large for the page. The command line can still work on it.",
};

/** @returns {Promise<Game[]>} */
export async function listGames() {
  const response = await fetch("api/games").catch(() => null);
  if (!response?.ok) throw refusal(response);
  return response.json();
}

/** @param {Response | null} response */
function refusal(response) {
  return new Failure(REFUSALS[response?.status ?? 0] ?? UNREACHABLE);
}

/**
 * Aborting `signal` stops the search on the server too.
 * @param {string} game
 * @param {Question} question
 * @param {{signal?: AbortSignal, onProgress?: (progress: Progress) => void}} options
 * @returns {Promise<any>}
 */
export async function ask(game, question, { signal, onProgress } = {}) {
  try {
    const body = JSON.stringify(question);
    const response = await fetch(`api/games/${game}`, { method: "POST", body, signal });
    if (!response.ok || !response.body) throw refusal(response);
    let last;
    for await (const line of lines(response.body)) {
      last = JSON.parse(line);
      if (last.progress) onProgress?.(last.progress);
    }
    signal?.throwIfAborted();
    if (last && "result" in last) return last.result;
    throw new Failure(last?.error ?? UNREACHABLE);
  } catch (error) {
    throw error instanceof TypeError ? new Failure(UNREACHABLE) : error;
  }
}

/** @param {NonNullable<Response["body"]>} body */
async function* lines(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const parts = (unfinished + chunk.value).split("\n");
    unfinished = parts.pop() ?? "";
    yield* parts;
  }
}
