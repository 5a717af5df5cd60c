// One puzzle's traffic with the server: jobs go one at a time, and a survey follows each change.

import { ask, Failure } from "./api.js";
import { strayTest } from "./clicks.js";
import { samePosition } from "./history.js";

const CANCELLED = "Cancelled; nothing is claimed about the puzzle.";
// A move is waited for, even on a slow machine. After this long, it must be a search.
const PATIENCE_SECONDS = 3;

export class Channel {
  /** Whether this puzzle is the one showing. */
  isOpen = false;
  #game;
  #display;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #waiting = 0;
  /** @type {{request: AbortController, yields: boolean} | null} One that has shown progress. */
  #slow = null;
  /** @type {{position: KeptPosition, request: AbortController | null} | null} */
  #survey = null;

  /**
   * @param {string} game
   * @param {import("./display.js").Display} display
   */
  constructor(game, display) {
    this.#game = game;
    this.#display = display;
    // A browser has six connections for all its tabs, so a hidden one gives up its survey's.
    document.addEventListener("visibilitychange", () => {
      if (!this.#survey?.request) return;
      const { position } = this.#survey;
      this.#dropSurvey();
      this.survey(position);
    });
  }

  get isBusy() {
    return this.#waiting > 0;
  }

  /** Whether nothing waits behind the job in hand. */
  get isLast() {
    return this.#waiting <= 1;
  }

  /** Searches stop. A move on its way is still kept. */
  close() {
    this.isOpen = false;
    this.#dropSurvey();
    this.#slow?.request.abort();
    this.#display.showProgress(null);
  }

  /**
   * A long search never holds up the player: whatever comes next cancels it.
   * @template T
   * @param {() => T | Promise<T>} job
   * @returns {Promise<T | undefined>} Settles when the job is over, with nothing if it failed.
   */
  enqueue(job) {
    const isStray = strayTest();
    if (this.#slow?.yields) this.#slow.request.abort();
    this.#waiting++;
    if (this.isOpen) this.#display.showBusy(true);
    const done = this.#queue.then(async () => {
      try {
        return isStray() ? undefined : await job();
      } catch (error) {
        this.#report(error);
      } finally {
        this.#waiting--;
        if (this.isOpen) this.#display.showBusy(this.#waiting > 0);
      }
    });
    this.#queue = done;
    return done;
  }

  /**
   * @param {Question} question
   * @param {{search?: boolean}} options A search gives way at once to whatever comes next.
   */
  async ask(question, { search = false } = {}) {
    const request = new AbortController();
    try {
      return await this.#watch(question, request, ({ seconds }) => {
        this.#slow = { request, yields: search || seconds > PATIENCE_SECONDS };
        if (this.#slow.yields && !(this.isOpen && this.isLast)) request.abort();
      });
    } finally {
      this.#slow = null;
    }
  }

  cancel() {
    (this.#slow ?? this.#survey)?.request?.abort(new Failure(CANCELLED));
  }

  /** @param {KeptPosition} position */
  async survey(position) {
    if (samePosition(position, this.#survey?.position)) return;
    this.#dropSurvey();
    const request = new AbortController();
    /** @type {{position: KeptPosition, request: AbortController | null}} */
    const survey = { position, request };
    this.#survey = survey;
    this.#display.awaitSurvey();
    const rest = () => document.hidden && request.abort();
    try {
      this.#display.showSurvey(await this.#watch({ type: "survey", position }, request, rest));
      survey.request = null;
    } catch (error) {
      if (!(error instanceof Failure)) return this.#report(error);
      survey.request = null;
      this.#display.showSurvey({ text: error.message, tone: "error", board: null });
    }
  }

  #dropSurvey() {
    this.#survey?.request?.abort();
    this.#survey = null;
  }

  /**
   * Asks, with a progress bar if it takes a while.
   * @param {Question} question
   * @param {AbortController} request
   * @param {(progress: Progress) => void} onSlow
   */
  async #watch(question, request, onSlow) {
    const { signal } = request;
    const show = (/** @type {Progress | null} */ progress) => {
      const foremost = (this.#slow?.request ?? request) === request;
      if (this.isOpen && foremost) this.#display.showProgress(progress, Boolean(this.#slow));
    };
    const onProgress = (/** @type {Progress} */ progress) => {
      onSlow(progress);
      show(progress);
    };
    try {
      return await ask(this.#game, question, { signal, onProgress });
    } catch (error) {
      throw signal.aborted ? signal.reason : error;
    } finally {
      show(null);
    }
  }

  /** @param {unknown} error */
  #report(error) {
    if (error instanceof Failure) {
      if (this.isOpen) this.#display.showFailure(error.message);
    } else if (!(error instanceof DOMException && error.name === "AbortError")) {
      reportError(error);
    }
  }
}
