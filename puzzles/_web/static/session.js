// One game's traffic with the server: gestures go one at a time, and a survey follows each change.

import { ask, Failure } from "./api.js";
import { History, samePosition } from "./history.js";

const REPLAY_DELAY_MS = 650;
const LOOK = { action: "look" };
const CANCELLED = "Cancelled; nothing is claimed about the puzzle.";

/**
 * @typedef {object} Display
 * @property {(reply: Reply, history: History) => void} showReply
 * @property {(notice: Notice) => void} showNotice
 * @property {(survey: Survey | null) => void} showSurvey
 * @property {() => void} awaitSurvey
 * @property {(progress: Progress | null) => void} showProgress
 * @property {(busy: boolean) => void} showBusy
 */

export class Session {
  #history;
  #display;
  #queue = Promise.resolve();
  #waiting = 0;
  /** Aborted when the player leaves this game. */
  #visit = new AbortController();
  /** @type {AbortController | null} A request that has run long enough to report progress. */
  #slow = null;
  /** @type {{position: KeptPosition, request: AbortController} | null} */
  #survey = null;
  #replayTimer = 0;

  /**
   * @param {string} game
   * @param {Display} display
   */
  constructor(game, display) {
    this.game = game;
    this.#history = new History(game);
    this.#display = display;
  }

  get position() {
    return this.#history.peek();
  }

  /** Shows the kept position or, if the server cannot read it, the opening challenge. */
  enter() {
    this.#visit = new AbortController();
    this.#survey = null;
    this.#enqueue(async () => {
      const kept = this.position && this.#ask(moveOf(this.position, LOOK));
      const reply = (await kept?.catch(unlessFailure)) ?? (await this.#ask({ type: "builtin" }));
      this.#history.replace(reply.position);
      return reply;
    });
  }

  leave() {
    this.#visit.abort();
    this.#display.showProgress(null);
    clearTimeout(this.#replayTimer);
  }

  /**
   * Starts on another challenge.
   * @param {Question} question
   */
  open(question) {
    this.#enqueue(async () => this.#pushed(await this.#ask(question)));
  }

  /**
   * A gesture given as a function is worked out when its turn comes, from the view as it is then.
   * @param {Gesture | (() => Gesture)} gesture
   */
  send(gesture) {
    this.#enqueue(async () => {
      const settled = typeof gesture === "function" ? gesture() : gesture;
      return this.position && this.#pushed(await this.#ask(moveOf(this.position, settled)));
    });
  }

  /** @param {number} steps -1 to undo, and 1 to redo. */
  travel(steps) {
    this.#revisit(steps, LOOK);
  }

  cancel() {
    (this.#slow ?? this.#survey?.request)?.abort(new Failure(CANCELLED));
  }

  /**
   * Sends a gesture whose result takes no new place in the history.
   * @param {number} steps
   * @param {Gesture} gesture
   */
  #revisit(steps, gesture) {
    this.#enqueue(async () => {
      const position = this.#history.peek(steps);
      if (!position) return undefined;
      const reply = await this.#ask(moveOf(position, gesture));
      this.#history.replace(reply.position, steps);
      return reply;
    });
  }

  /** @param {Reply} reply */
  #pushed(reply) {
    this.#history.push(reply.position);
    return reply;
  }

  /**
   * A long search never holds up the player: whatever comes next cancels it.
   * @param {() => Promise<Reply | undefined>} job
   */
  #enqueue(job) {
    clearTimeout(this.#replayTimer);
    this.#slow?.abort();
    this.#waiting++;
    this.#display.showBusy(true);
    this.#queue = this.#queue
      .then(job)
      .then((reply) => reply && this.#show(reply))
      .catch((error) => this.#report(error))
      .finally(() => {
        this.#waiting--;
        if (!this.#visit.signal.aborted) this.#display.showBusy(this.#waiting > 0);
      });
  }

  /**
   * @param {Question} question
   * @returns {Promise<Reply>}
   */
  async #ask(question) {
    const request = new AbortController();
    try {
      return await this.#watch(question, request, () => {
        this.#slow = request;
        if (this.#waiting > 1) request.abort();
      });
    } finally {
      this.#slow = null;
    }
  }

  /**
   * Asks, with a progress bar if it takes a while.
   * @param {Question} question
   * @param {AbortController} request
   * @param {() => void} [onSlow]
   */
  async #watch(question, request, onSlow) {
    const signal = AbortSignal.any([request.signal, this.#visit.signal]);
    const onProgress = (/** @type {Progress} */ progress) => {
      onSlow?.();
      if ((this.#slow ?? request) === request) this.#display.showProgress(progress);
    };
    try {
      return await ask(this.game, question, { signal, onProgress });
    } catch (error) {
      throw signal.aborted ? signal.reason : error;
    } finally {
      this.#display.showProgress(null);
    }
  }

  /** @param {Reply} reply */
  #show(reply) {
    this.#display.showReply(reply, this.#history);
    if (!samePosition(reply.position, this.#survey?.position)) this.#startSurvey(reply.position);
    const { then } = reply;
    if (then && this.#waiting === 1) {
      this.#replayTimer = setTimeout(() => this.#revisit(0, then), REPLAY_DELAY_MS);
    }
  }

  /** @param {KeptPosition} position */
  async #startSurvey(position) {
    this.#survey?.request.abort();
    const request = new AbortController();
    this.#survey = { position, request };
    this.#display.awaitSurvey();
    try {
      this.#display.showSurvey(await this.#watch({ type: "survey", position }, request));
    } catch (error) {
      if (!(error instanceof Failure)) return this.#report(error);
      this.#display.showSurvey({ text: error.message, tone: "error", board: null });
    }
  }

  /** @param {unknown} error */
  #report(error) {
    if (error instanceof Failure) this.#display.showNotice({ text: error.message, tone: "error" });
    else if (!(error instanceof DOMException && error.name === "AbortError")) reportError(error);
  }
}

/**
 * @param {KeptPosition} position
 * @param {Gesture} gesture
 */
function moveOf(position, gesture) {
  return { type: "move", position, gesture };
}

/** @param {unknown} error */
function unlessFailure(error) {
  if (!(error instanceof Failure) || error.message === CANCELLED) throw error;
  return undefined;
}
