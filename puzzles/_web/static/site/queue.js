// The questions for one worker, which answers one at a time.

import { inflated } from "./bundle.js";

const NOT_FETCHED = {
  error: "This needs a file that is not on this device yet. Go online, reload and try again.",
};
/** These give way to any other question, and the later ones to the earlier. */
const PATIENT = ["print", "leaflet", "survey", "next day's prospect"];

/**
 * @typedef {object} Job
 * @property {string} game
 * @property {string} type
 * @property {string} body
 * @property {(progress: Progress) => void} onProgress
 */
/** @typedef {Job & {end: (last: Line | null) => void}} Queued */

export class Queue {
  #python;
  /** @type {Set<Queued>} Those that are waiting or running. */
  #jobs = new Set();
  /** @type {{job: Queued, run: AbortController} | null} */
  #running = null;

  /** @param {import("./python.js").Python} python */
  constructor(python) {
    this.#python = python;
  }

  /**
   * A survey that had to give way is begun again. A book then gives null.
   * @param {Job} job
   * @param {AbortSignal} [signal]
   * @returns {Promise<Line | null>}
   */
  async answer(job, signal) {
    for (;;) {
      const last = await this.#inTurn(job, signal);
      if (!last?.needs) return last;
      const response = await fetch(last.needs, { signal }).catch(() => null);
      const bundle = response?.ok && (await inflated(response).catch(() => null));
      if (!bundle) return NOT_FETCHED;
      this.#python.install(bundle);
    }
  }

  /**
   * @param {Job} question
   * @param {AbortSignal} [signal]
   * @returns {Promise<Line | null>}
   */
  #inTurn(question, signal) {
    signal?.throwIfAborted();
    return new Promise((resolve, reject) => {
      const job = { ...question, end: resolve };
      signal?.addEventListener("abort", () => {
        this.#jobs.delete(job);
        reject(signal.reason);
        this.#advance();
      });
      this.#jobs.add(job);
      // A move that was waiting for the last reply is about to ask, and would only stop this job.
      if (PATIENT.includes(job.type)) setTimeout(() => this.#advance());
      else this.#advance();
    });
  }

  /** Runs the job that comes first, after stopping one that no longer does. */
  async #advance() {
    const rank = (/** @type {Job} */ { type }) => PATIENT.indexOf(type);
    const [job] = [...this.#jobs].sort((one, other) => rank(one) - rank(other));
    if (this.#running && this.#running.job !== job) this.#running.run.abort();
    if (this.#running || !job) return;
    const run = new AbortController();
    this.#running = { job, run };
    const last = await this.#python.answer(job, run.signal);
    this.#running = null;
    if (!run.signal.aborted || ["print", "leaflet"].includes(job.type)) {
      this.#jobs.delete(job);
      job.end(run.signal.aborted ? null : last);
    }
    // By then a move's reply has dropped the survey that it outdates.
    setTimeout(() => this.#advance());
  }
}
