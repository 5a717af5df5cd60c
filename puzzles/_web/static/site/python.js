// Starts the worker, stops its searches, and replaces it when it crashes or hangs.
//
// A busy worker reads no messages, and a plain host allows no shared memory. But a worker can
// fetch a blob's address without pausing its search. So each question has such an address, and to
// revoke it is to say stop. Ending the worker is the last resort, as a new one takes seconds.

import { build } from "./build.js";
import { isIos } from "./ios.js";

// Time is counted in ticks, which stand still while a phone has the page asleep.
const TICK_MS = 250;
const TICKS_TO_STOP = 8;
const SILENT_TICKS = 240;

const FAILURES = {
  crashed:
    "The solver crashed, perhaps for lack of memory. Your position is kept, and nothing is " +
    "claimed about the puzzle.",
  unfit: "This browser cannot run the solvers. They need a newer one, with WebAssembly on.",
  unloaded: "The solvers could not be loaded. Check the connection, and try again.",
};

/** @typedef {{ready?: true, failed?: keyof FAILURES, line?: string}} Message */

const newAddress = () => URL.createObjectURL(new Blob(["1"]));
const NEVER_REVOKED = newAddress();

export class Python {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Promise<Line | null>} Settles when the worker is ready, or with why it is not. */
  #started;
  /** @type {(message: Message) => void} */
  #listener = () => {};
  #onState;
  #isClosed = false;

  /** @param {(state: "starting" | "ready" | "failed") => void} onState */
  constructor(onState) {
    this.#onState = onState;
    this.#started = this.#start();
  }

  close() {
    this.#isClosed = true;
    this.#end();
    this.#listener({ failed: "crashed" });
  }

  /** @param {ArrayBuffer} bundle */
  install(bundle) {
    this.#worker?.postMessage({ bundle }, [bundle]);
  }

  /**
   * Settles only when the worker is free again, also after `signal` aborts.
   * @param {{game: string, body: string, onProgress: (progress: Progress) => void}} question
   * @param {AbortSignal} signal
   * @returns {Promise<Line>}
   */
  async answer({ game, body, onProgress }, signal) {
    if (!this.#worker) this.#started = this.#start();
    const failure = await this.#started;
    if (failure || signal.aborted) return failure ?? {};
    const wanted = newAddress();
    const revoke = () => URL.revokeObjectURL(wanted);
    signal.addEventListener("abort", revoke);
    let [clock, silent, overdue, searching] = [0, 0, 0, false];
    /** @type {Line | null} */
    const last = await new Promise((resolve) => {
      clock = setInterval(() => {
        if (searching && signal.aborted) overdue++;
        if (++silent > SILENT_TICKS || overdue > TICKS_TO_STOP) resolve(null);
      }, TICK_MS);
      this.#listener = ({ line }) => {
        /** @type {Line | null} */
        const said = line ? JSON.parse(line) : null;
        if (!said?.progress) return resolve(said);
        [silent, searching] = [0, true];
        if (!signal.aborted) onProgress(said.progress);
      };
      this.#worker?.postMessage({ game, body, wanted });
    });
    clearInterval(clock);
    revoke();
    this.#listener = () => {};
    if (!last && !this.#isClosed) this.#started = this.#start();
    return last ?? { error: FAILURES.crashed };
  }

  async #start() {
    this.#end();
    this.#onState("starting");
    /** @type {Message} */
    const { failed } = await new Promise((resolve) => {
      this.#listener = resolve;
      const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
      /** @param {Message} message */
      const hear = (message) => {
        if (worker !== this.#worker) return;
        if (message.failed) this.#end();
        this.#listener(message);
      };
      worker.onmessage = ({ data }) => hear(data);
      worker.onerror = () => hear({ failed: "unloaded" });
      const device = { languages: navigator.languages, isIos: isIos() };
      worker.postMessage({ build, root: location.href, readable: NEVER_REVOKED, ...device });
      this.#worker = worker;
    }).catch(() => ({ failed: "unfit" }));
    this.#onState(failed ? "failed" : "ready");
    return failed ? { error: FAILURES[failed] } : null;
  }

  #end() {
    this.#worker?.terminate();
    this.#worker = null;
  }
}
