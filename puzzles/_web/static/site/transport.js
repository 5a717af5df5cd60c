// The static site's transport: a queue of questions for a worker that answers one at a time.

import { build } from "./build.js";
import { keepForOffline } from "./offline.js";
import { Python } from "./python.js";

const PROGRESS_MS = 250;
const NOT_FETCHED = {
  error: "This needs a file that is not on this device yet. Go online, reload and try again.",
};

/**
 * @typedef {object} Job
 * @property {string} game
 * @property {string} body
 * @property {boolean} isSurvey Nobody waits for one, so it gives way, and is begun again.
 * @property {(progress: Progress) => void} onProgress
 * @property {(last: Line) => void} end
 */

const python = new Python(keepForOffline);
/** @type {Set<Job>} Those that are waiting or running. */
const jobs = new Set();
/** @type {{job: Job, run: AbortController} | null} */
let running = null;

/** @type {Transport["games"]} */
export async function games() {
  return { result: build.games };
}

/** @type {Transport["exchange"]} */
export async function exchange(game, body, { signal, onProgress }) {
  // The clock is the page's, so that a search can be cancelled even if it reports nothing.
  let [clock, began] = [0, 0];
  /** @type {Progress} */
  let latest;
  const tick = () => onProgress?.({ ...latest, seconds: (performance.now() - began) / 1000 });
  const note = (/** @type {Progress} */ progress) => {
    latest = progress;
    began ||= performance.now();
    clock ||= setInterval(tick, PROGRESS_MS);
  };
  const job = { game, body, isSurvey: JSON.parse(body).type === "survey", onProgress: note };
  try {
    for (;;) {
      const last = await inTurn(job, signal);
      if (!last.needs) return last;
      const response = await fetch(last.needs, { signal }).catch(() => null);
      const bundle = response?.ok && (await response.arrayBuffer().catch(() => null));
      if (!bundle) return NOT_FETCHED;
      python.install(bundle);
    }
  } finally {
    clearInterval(clock);
  }
}

/**
 * @param {Omit<Job, "end">} question
 * @param {AbortSignal} [signal]
 * @returns {Promise<Line>}
 */
function inTurn(question, signal) {
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    const job = { ...question, end: resolve };
    signal?.addEventListener("abort", () => {
      jobs.delete(job);
      reject(signal.reason);
      advance();
    });
    jobs.add(job);
    advance();
  });
}

/** Runs the job that comes first, after stopping one that no longer does. */
async function advance() {
  const waiting = [...jobs];
  const job = waiting.find(({ isSurvey }) => !isSurvey) ?? waiting[0];
  if (running && running.job !== job) running.run.abort();
  if (running || !job) return;
  const run = new AbortController();
  running = { job, run };
  const last = await python.answer(job, run.signal);
  running = null;
  if (!run.signal.aborted) {
    jobs.delete(job);
    job.end(last);
  }
  setTimeout(advance); // By then a move's reply has dropped the survey that it outdates.
}
