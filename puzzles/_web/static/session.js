// One puzzle being played: which challenge is open, and what each reply does to its record.
// Nothing here changes until the server has replied, so a failed request loses nothing.

import { Failure } from "./api.js";
import { Channel } from "./channel.js";
import { hasWork, samePosition } from "./history.js";
import { destinationOf } from "./links.js";
import { bearing, nameOf, Records, sourceOf } from "./records.js";
import { askToPersist, onForeignWrite } from "./storage.js";
import { upgrade } from "./upgrades.js";

/** @typedef {import("./records.js").Id} Id */
/** @typedef {import("./display.js").News} News */

const REPLAY_DELAY_MS = 650;
export const DONE = { action: "mode", value: "play" };
const LOOK = { action: "look" };
const SEARCHES = ["hint", "check", "solve"];

export class Session {
  /** @type {Id | undefined} */
  id;
  /** @type {KeptPosition | undefined} The one that is showing. */
  position;
  /** Called when one of the server's replies has been shown. */
  onShow = () => {};
  /** Asks the player for a new name for the challenge that is showing. */
  onRename = () => {};
  /** Whether a reply has given the position, as against a view that an earlier visit kept. */
  #hasReply = false;
  /** @type {News | undefined} What the job in hand has replaced or deleted. */
  #news;
  /** @type {{action: string, position: KeptPosition, news?: News} | undefined} */
  #lastSent;
  /** @type {string | undefined} The key of a challenge, if deleting it is the last thing done. */
  #justDeleted;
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
      if (this.id && key === this.records.keyOf(this.id)) this.follow();
    });
  }

  /**
   * Shows the challenge of a link, or the one that was left, or else the opening one.
   * @param {string} [link]
   */
  enter(link) {
    this.channel.isOpen = true;
    const load = async () => {
      const { records } = this;
      const upgraded = await this.upgrade();
      records.listing = await this.channel.ask({ type: "names" });
      /** @type {Notice | undefined} */
      let notice;
      try {
        if (link) return await this.#openLink(link);
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        notice = { text: error.message, tone: "error" };
      }
      const last = this.id ?? records.last;
      const left = last && (await this.#load(last, { arriving: !upgraded }));
      const reply = left || (await this.#load(this.#opening));
      return reply && { ...reply, notice: notice ?? reply.notice };
    };
    return this.#run(() => load().finally(() => this.#dropAnticipated()));
  }

  /**
   * Shows what `enter` is going to, so that gestures can line up behind it. It stores nothing.
   * @param {Id} id
   * @param {Reply} reply
   * @param {Listing} listing
   */
  anticipate(id, reply, listing) {
    if (this.#hasReply || !this.channel.isOpen || !this.channel.isBusy) return;
    this.id = id;
    this.position = reply.position;
    this.records.listing = listing;
    this.#display.showReply(reply, this.#standing(id));
  }

  /** @param {Id} id The challenge for `enter` to show, once earlier moves have been kept. */
  turnTo(id) {
    return this.channel.enqueue(() => {
      this.id = this.records.last = id;
      this.position = undefined;
    });
  }

  upgrade() {
    return upgrade(this.records, (question) => this.channel.ask(question));
  }

  leave() {
    this.channel.close();
    clearTimeout(this.#replayTimer);
  }

  /** @param {Id} id */
  open(id) {
    return this.#run(() => this.#choose(id));
  }

  /** @param {Id} id What the list calls it. */
  titleOf(id) {
    const isTitled = sourceOf(id) === "builtin" && Object.hasOwn(this.game.titles, nameOf(id));
    return isTitled ? this.game.titles[nameOf(id)] : nameOf(id);
  }

  /** Tells the game of a new day, if this tab has not shown it since midnight. */
  arrive() {
    const isDue = () => this.id && this.channel.isOpen && !this.records.isVisited(this.id);
    if (!isDue()) return;
    this.#run(async () => (this.id && isDue() ? this.#load(this.id, { arriving: true }) : null));
  }

  /** Opens the next challenge in the list, and passes over files that cannot be read. */
  nextInList() {
    return this.#run(async () => {
      const ids = this.records.all();
      const after = ids.findIndex((id) => id === this.id) + 1;
      const passed = [];
      for (const id of [...ids.slice(after), ...ids.slice(0, after)]) {
        try {
          const reply = await this.#choose(id);
          if (passed.length) this.#news = { text: `Passed over: ${passed.join("; ")}` };
          return reply;
        } catch (error) {
          if (!(error instanceof Failure) || sourceOf(id) === "builtin") throw error;
          passed.push(error.message);
        }
      }
    });
  }

  /** @param {string} level */
  generate(level) {
    return this.#run(async () => {
      const { records, id, position } = this;
      const reply = await this.channel.ask({ type: "generate", level, position }, { search: true });
      const kept = id && sourceOf(id) === "generated" && records.read(id);
      if (kept && !hasWork(kept)) this.#tellOfDeleted("The last one", records.remove(id));
      /** @type {Id} */
      const wanted = `generated/${reply.position.name}`;
      return this.#keep(records.read(wanted) ? records.unused(nameOf(wanted)) : wanted, reply);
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
      if (reply.effect !== "new") return this.#take(reply);
      const home = this.records.holding(reply.position);
      const again = home && (await this.#load(home, { chosen: true }));
      if (!again) return this.#keep(this.records.unused(reply.position.name), reply);
      this.#news = { text: `This is ${nameOf(home)} from your list, as you left it.` };
      return { ...again, notice: reply.notice };
    });
  }

  /**
   * A gesture given as a function is worked out when its turn comes, from the view as it is then.
   * @param {Gesture | (() => Gesture | undefined)} wanted
   * @returns {Promise<boolean>} Whether it arrived and was accepted.
   */
  async send(wanted) {
    const reply = await this.#run(async () => {
      const gesture = typeof wanted === "function" ? this.channel.isOpen && wanted() : wanted;
      if (!gesture || !this.position) return undefined;
      const [position, last] = [this.position, this.#lastSent];
      const taken = this.#take(await this.#move(position, gesture));
      const { id } = this;
      if (gesture === DONE && taken.effect === "look" && id && sourceOf(id) === "mine") {
        this.#news = { text: `Kept as ${nameOf(id)}.`, label: "Rename", act: this.onRename };
      }
      // The second click of a double click must not wipe what the first one had to say.
      const isRepeat = last?.action === gesture.action && last.position === position;
      if (isRepeat && samePosition(position, this.position)) this.#news ??= last.news;
      this.#lastSent = { action: gesture.action, position: this.position, news: this.#news };
      return taken;
    });
    return Boolean(reply && reply.effect !== "refusal");
  }

  /** @param {number} distance -1 to undo, and 1 to redo. */
  travel(distance) {
    return this.#run(async (justDeleted) => {
      const { records, id } = this;
      const back = distance < 0 && justDeleted && records.putBack(justDeleted);
      if (back) {
        this.#news = { text: `Put back ${nameOf(back)}.` };
        return this.#load(back);
      }
      const to = id && records.neighbour(id, distance);
      if (!to) return undefined;
      const from = bearing(to.id, to.record.position);
      const reply = await this.#move(from, LOOK);
      records.travel(id, distance);
      if (to.id !== id && distance < 0) this.#news = { text: `${nameOf(id)} stays in the list.` };
      return this.#keep(to.id, reply, { from });
    });
  }

  /**
   * @param {Id} id
   * @param {string} name
   */
  rename(id, name) {
    return this.#run(async () => {
      const to = this.records.rename(id, name);
      if (id !== this.id) return undefined;
      this.id = this.records.last = to;
      return this.#load(to);
    });
  }

  /**
   * @param {Id} id
   * @returns {Promise<string | undefined>} Its key under "Recently deleted".
   */
  async remove(id) {
    let key;
    await this.#run(async () => {
      const other = id === this.id ? undefined : this.id;
      const reply = await (other ? this.#load(other) : this.#choose(this.#opening));
      key = this.#justDeleted = this.records.remove(id);
      this.#news = { text: `Deleted ${nameOf(id)}.`, ...this.#undo };
      return reply;
    });
    return key;
  }

  /**
   * @param {string} key In "Recently deleted".
   * @param {{show?: boolean}} options
   * @returns {Promise<Id | undefined>} Where it is now.
   */
  async putBack(key, { show = false } = {}) {
    /** @type {Id | undefined} */
    let id;
    await this.#run(async () => {
      id = this.records.putBack(key);
      return id && (show || id === this.id) ? this.#load(id) : undefined;
    });
    return id;
  }

  /** Shows what another tab, or a backup, has made of this challenge. */
  follow() {
    return this.#run(async () => {
      const position = this.id && this.records.position(this.id);
      if (!position || !this.channel.isOpen || samePosition(position, this.position)) return null;
      const reply = await this.#move(position, LOOK);
      this.position = position;
      return reply;
    });
  }

  /** If no reply came, the kept view goes, and the gestures that waited find no position. */
  #dropAnticipated() {
    if (this.#hasReply || !this.position) return;
    this.position = undefined;
    if (this.channel.isOpen) this.#display.showGame(this.game);
  }

  /** The way back that news may offer. */
  get #undo() {
    return { label: "Undo", act: () => this.travel(-1) };
  }

  /** @returns {Id} */
  get #opening() {
    return `builtin/${this.records.listing.opening}`;
  }

  /**
   * @param {(justDeleted?: string) => Promise<Reply | null | undefined>} job
   * @param {News} [news] What is still to be said of an earlier one.
   */
  #run(job, news) {
    clearTimeout(this.#replayTimer);
    return this.channel.enqueue(async () => {
      this.#news = news;
      const justDeleted = this.#justDeleted;
      this.#justDeleted = undefined;
      const reply = await job(justDeleted);
      this.#show(reply);
      return reply;
    });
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
  async #choose(id) {
    const reply = await this.#load(id, { chosen: true, arriving: true });
    if (!reply) throw new Failure(`What was kept of ${nameOf(id)} cannot be read.`);
    return reply;
  }

  /**
   * A challenge that is `chosen` opens for play, unless it is the player's own. With `arriving`,
   * its game is told of this tab's first visit of the day.
   * @param {Id} id
   */
  async #load(id, { chosen = false, arriving = false } = {}) {
    const { records } = this;
    const kept = records.read(id);
    /** @type {Reply | null} */
    const opened = await this.channel.ask(records.question(id));
    if (!opened) return null;
    const gestures = [];
    if (chosen && opened.view.editing && sourceOf(id) !== "mine") {
      gestures.push(DONE);
    }
    if (arriving && kept && !records.isVisited(id)) gestures.push({ action: "arrive" });
    if (kept && opened.effect === "new") await this.#setAside(id, kept);
    let reply = this.#keep(id, opened, { from: kept?.position });
    try {
      for (const gesture of gestures) reply = this.#take(await this.#move(reply.position, gesture));
    } catch (error) {
      this.#show(reply); // Only now, or yesterday's date would flash up.
      throw error;
    }
    records.visit(id);
    return { ...reply, notice: reply.notice ?? opened.notice };
  }

  /** @param {string} link */
  async #openLink(link) {
    const { id, reply, from, isAdded } = await destinationOf(link, this.records, this.channel);
    if (reply.replaced) this.#news = { text: reply.replaced, ...this.#undo };
    if (isAdded && !reply.view.editing) {
      this.#news = { text: `The link's challenge is kept in your list, as ${nameOf(id)}.` };
    }
    this.records.visit(id);
    return this.#keep(id, reply, { from });
  }

  /**
   * The file has changed under a game, which lives on as the player's own if it can.
   * @param {Id} id
   * @param {import("./history.js").Kept} kept
   */
  async #setAside(id, kept) {
    const question = { type: "resume", kept: kept.position };
    if (hasWork(kept) && (await this.channel.ask(question))) {
      const own = this.records.rename(id, kept.position.name);
      const text = `The challenge has changed. Your game is kept as ${nameOf(own)}.`;
      this.#news = { text, label: "Open it", act: () => this.open(own) };
    } else {
      this.#tellOfDeleted("What was kept of it before", this.records.remove(id));
    }
  }

  /**
   * The reply to a gesture. An edit leaves a challenge that is not the player's as it was.
   * @param {Reply} reply
   */
  #take(reply) {
    const { id, position: from, records } = this;
    if (!id) return reply;
    if (reply.effect === "step" || reply.effect === "edit") askToPersist();
    if (reply.effect === "new" || (reply.effect === "edit" && sourceOf(id) !== "mine")) {
      const own = records.unused(reply.position.name);
      const text =
        reply.effect === "new"
          ? `This is a new one. ${this.titleOf(id)} stays in the list.`
          : `You are editing a copy of ${this.titleOf(id)}.`;
      // A game that has advice for the new one knows better what to say.
      this.#news = reply.notice && reply.effect === "new" ? undefined : { text, ...this.#undo };
      return this.#keep(own, reply, { origin: id });
    }
    this.#keep(id, reply, { from });
    const text = `${reply.replaced} ${this.#news?.text ?? ""}`.trim();
    if (reply.replaced) this.#news = { text, ...this.#undo };
    return reply;
  }

  /**
   * @param {Id} id
   * @param {Reply} reply
   * @param {{from?: KeptPosition, origin?: Id}} [options]
   */
  #keep(id, reply, options) {
    this.#tellOfDeleted("Undone edits", this.records.keep(id, reply, options));
    this.id = this.records.last = id;
    this.position = bearing(id, reply.position);
    this.#hasReply = true;
    return reply;
  }

  /**
   * @param {string} what
   * @param {string | undefined} key
   */
  #tellOfDeleted(what, key) {
    if (!key) return;
    const act = () => this.putBack(key, { show: true });
    this.#news = { text: `${what} went to “Recently deleted”.`, label: "Put back", act };
  }

  /** @param {Id} id */
  #standing(id) {
    const { records } = this;
    const canUndo = Boolean(this.#justDeleted ?? records.neighbour(id, -1));
    const canRedo = Boolean(records.neighbour(id, 1));
    return { id, title: this.titleOf(id), best: records.best(id), canUndo, canRedo };
  }

  /** @param {Reply | null | undefined} reply */
  #show(reply) {
    const { id, position } = this;
    if (!reply || !id || !position || !this.channel.isOpen) return;
    const news = this.#news;
    this.#display.showReply(reply, { ...this.#standing(id), news });
    this.onShow();
    this.channel.survey(position);
    const { then } = reply;
    if (then && this.channel.isLast) {
      const goOn = async () => this.#take(await this.#move(position, then));
      this.#replayTimer = setTimeout(() => this.#run(goOn, news), REPLAY_DELAY_MS);
    }
  }
}
