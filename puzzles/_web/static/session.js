// One puzzle being played: which challenge is open, its history, and what is kept of it.
// Nothing here changes until the server has replied, so a failed request loses nothing.

import { Failure } from "./api.js";
import { Channel } from "./channel.js";
import { History, samePosition } from "./history.js";
import { bearing, nameOf, Records, sourceOf } from "./records.js";
import { onForeignWrite } from "./storage.js";

/** @typedef {import("./records.js").Id} Id */

const REPLAY_DELAY_MS = 650;
const LOOK = { action: "look" };
const SEARCHES = ["hint", "check", "solve"];

export class Session {
  #history = new History();
  /** @type {Map<Id, History>} Those of the challenges that are not showing. */
  #shelved = new Map();
  #display;
  #replayTimer = 0;

  /**
   * @param {Game} game
   * @param {import("./display.js").Display} display
   */
  constructor(game, display) {
    this.game = game;
    this.records = new Records(game.name);
    this.channel = new Channel(game.name, display);
    this.#display = display;
    onForeignWrite((key) => {
      if (this.channel.isOpen && this.id && key === this.records.keyOf(this.id)) this.#follow();
    });
  }

  get id() {
    return this.#history.peek()?.id;
  }

  get position() {
    return this.#history.peek()?.position;
  }

  /** Shows the challenge that was left or, if that is no more, the opening one. */
  enter() {
    this.channel.isOpen = true;
    return this.#run(async () => {
      const { records } = this;
      records.listing = await this.channel.ask({ type: "names" });
      if (!this.id) await this.#migrate();
      const last = this.id ?? records.last;
      return (last && (await this.#load(last))) || this.#load(`builtin/${records.listing.opening}`);
    });
  }

  leave() {
    this.channel.close();
    clearTimeout(this.#replayTimer);
  }

  /** @param {Id | (() => Id | undefined)} wanted A function is asked when its turn comes. */
  open(wanted) {
    return this.#run(async () => {
      const id = typeof wanted === "function" ? wanted() : wanted;
      const reply = id && (await this.#load(id));
      if (id && !reply) throw new Failure(`What was kept of ${nameOf(id)} cannot be read.`);
      return reply;
    });
  }

  /** @param {string} level */
  generate(level) {
    return this.#run(async () => {
      const { records, id, position } = this;
      const reply = await this.channel.ask({ type: "generate", level, position }, { search: true });
      const passedOver = id && sourceOf(id) === "generated" && !position?.answer;
      if (passedOver && !records.best(id)) records.remove(id);
      return this.#begin(`generated/${reply.position.name}`, reply);
    });
  }

  /**
   * Opens a challenge as the player's own, or an answer.
   * @param {string} name
   * @param {string} data In base64.
   */
  upload(name, data) {
    return this.#run(async () => {
      const answered = /^(.*)-answer( ?\(\d+\))?\.txt$/.exec(name)?.[1];
      const owner = answered && answered !== this.position?.name && this.records.named(answered);
      if (owner) this.#show(await this.#load(owner));
      const file = { name, data, position: this.position, is_answer: Boolean(answered) };
      /** @type {Reply} */
      const reply = await this.channel.ask({ type: "upload", ...file });
      return reply.fresh ? this.#begin(this.#homeFor(reply.position), reply) : this.#push(reply);
    });
  }

  /**
   * A gesture given as a function is worked out when its turn comes, from the view as it is then.
   * @param {Gesture | (() => Gesture | undefined)} wanted
   */
  send(wanted) {
    return this.#run(async () => {
      const gesture = typeof wanted === "function" ? this.channel.isOpen && wanted() : wanted;
      if (!gesture || !this.position) return undefined;
      return this.#push(await this.#move(this.position, gesture), gesture);
    });
  }

  /** @param {number} distance -1 to undo, and 1 to redo. */
  travel(distance) {
    this.#revisit(distance, LOOK);
  }

  /** @param {() => Promise<Reply | null | undefined>} job */
  #run(job) {
    clearTimeout(this.#replayTimer);
    return this.channel.enqueue(async () => this.#show(await job()));
  }

  /**
   * @param {KeptPosition} position
   * @param {Gesture} gesture
   * @returns {Promise<Reply>}
   */
  #move(position, gesture) {
    const search = SEARCHES.includes(gesture.action);
    return this.channel.ask({ type: "move", position, gesture }, { search });
  }

  /** @param {Id} id */
  async #load(id) {
    const kept = this.records.position(id);
    /** @type {Reply | null} */
    const reply = await this.channel.ask(this.records.question(id));
    // The file has changed under a game that was begun, which lives on as the player's own.
    if (reply?.fresh && kept?.answer) this.records.move(id, this.records.unused(kept.name));
    return reply && this.#begin(id, reply);
  }

  /** Gives the one position that version 1 kept to its challenge, or else to the player's list. */
  async #migrate() {
    const { records } = this;
    const { released } = records;
    if (!released) return;
    const id = records.named(released.name);
    const free = id && !records.position(id);
    const belongs = free && !(await this.channel.ask(records.question(id, released))).fresh;
    records.adoptReleased(belongs ? id : records.unused(released.name), released);
  }

  /**
   * A file that is opened again starts afresh in its old place.
   * @param {KeptPosition} position
   * @returns {Id}
   */
  #homeFor({ name, challenge }) {
    const again = this.records.position(`mine/${name}`)?.challenge === challenge;
    return again ? `mine/${name}` : this.records.unused(name);
  }

  /**
   * @param {Id} id
   * @param {Reply} reply
   */
  #begin(id, reply) {
    if (this.id && this.id !== id && this.#history.peek()?.editing) this.#putBack(this.id);
    this.#history.narrow();
    if (this.id) this.#shelved.set(this.id, this.#history);
    const shelved = this.#shelved.get(id);
    const current = shelved?.peek()?.position.challenge === reply.position.challenge;
    this.#history = shelved && current ? shelved : new History();
    this.#shelved.delete(id);
    this.#history.push(this.#keep(id, reply));
    return reply;
  }

  /**
   * @param {Reply} reply
   * @param {Gesture} [gesture]
   */
  #push(reply, gesture) {
    const before = this.#history.peek();
    if (!before) return undefined;
    let { id } = before;
    if (samePosition(bearing(id, reply.position), before.position)) return reply;
    // An edit leaves the original as it was played. Clear spares the player's own as well.
    const { name, challenge } = reply.position;
    const edited = challenge !== before.position.challenge || name !== before.position.name;
    const blank = gesture?.action === "clear";
    if (sourceOf(id) === "mine" ? blank && !before.blank : edited) {
      this.#putBack(id);
      id = this.records.unused(name);
    }
    this.#history.push({ ...this.#keep(id, reply, reply.view.result), blank });
    return reply;
  }

  /**
   * Undoes what opening the editor did to the position of a challenge that is not the player's.
   * @param {Id} id
   */
  #putBack(id) {
    const played = this.#history.lastPlayed();
    if (played && sourceOf(id) !== "mine") this.records.keep(id, played);
  }

  /**
   * Sends a gesture whose result takes no new place in the history.
   * @param {number} distance
   * @param {Gesture} gesture
   */
  #revisit(distance, gesture) {
    this.#run(async () => {
      const [from, to] = [this.id, this.#history.peek(distance)];
      if (!from || !to) return undefined;
      const reply = await this.#move(to.position, gesture);
      // Between two challenges lies the edit that made the second.
      if (to.id !== from && distance < 0) this.records.remove(from);
      if (to.id !== from && distance > 0) this.#putBack(from);
      this.#history.replace(this.#keep(to.id, reply), distance);
      return reply;
    });
  }

  /** Takes up a move that another tab made on this challenge, as a step that can be undone. */
  #follow() {
    this.#run(async () => {
      const { id } = this;
      const position = id && this.records.position(id);
      if (!position || samePosition(position, this.position)) return undefined;
      const reply = await this.#move(position, LOOK);
      this.#history.push({ id, position, editing: reply.view.editing });
      return reply;
    });
  }

  /**
   * @param {Id} id
   * @param {Reply} reply
   * @param {Result | null} result
   */
  #keep(id, { position, view }, result = null) {
    this.records.keep(id, position, result);
    this.records.last = id;
    return { id, position: bearing(id, position), editing: view.editing };
  }

  /** @param {Reply | null | undefined} reply */
  #show(reply) {
    const { id, position } = this;
    if (!reply || !id || !position || !this.channel.isOpen) return;
    const [canUndo, canRedo] = [-1, 1].map((distance) => Boolean(this.#history.peek(distance)));
    this.#display.showReply(reply, { id, best: this.records.best(id), canUndo, canRedo });
    this.channel.survey(position);
    const { then } = reply;
    if (then && this.channel.isLast) {
      this.#replayTimer = setTimeout(() => this.#revisit(0, then), REPLAY_DELAY_MS);
    }
  }
}
