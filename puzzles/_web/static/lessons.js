// "How to play": the rules with pictures, offered until the player has read them or begun.

import { byId, drawn, html } from "./dom.js";
import { recall, remember } from "./storage.js";

export class Lessons {
  #session;

  /** @param {() => import("./session.js").Session} session That of the puzzle that is showing. */
  constructor(session) {
    this.#session = session;
    for (const id of ["teach", "accept"]) byId(id).addEventListener("click", () => this.#show());
    byId("decline").addEventListener("click", () => this.withdraw());
  }

  offer() {
    byId("offer").hidden = Boolean(recall(this.#key));
  }

  withdraw() {
    if (!byId("offer").hidden) remember(this.#key, true);
    byId("offer").hidden = true;
  }

  get #key() {
    return `offered.${this.#session().game.name}`;
  }

  #show() {
    const { channel, game } = this.#session();
    channel.enqueue(async () => {
      /** @type {Rule[]} */
      const rules = await channel.ask({ type: "lessons" });
      if (!channel.isOpen) return;
      byId("lessons-title").textContent = `How to play: ${game.title}`;
      byId("lessons-goal").textContent = game.goal;
      byId("lessons").replaceChildren(...rules.map(drawRule));
      byId("lessons-help").textContent = byId("help").textContent;
      byId("lessons-touch-help").textContent = byId("touch-help").textContent;
      const keys = [...byId("keys").children].map((key) => [...key.cloneNode(true).childNodes]);
      byId("lessons-keys").replaceChildren(...keys.map((parts) => html("li", {}, ...parts)));
      this.withdraw();
      byId("lessons-dialog", HTMLDialogElement).showModal();
      byId("lessons-body").scrollTop = 0;
    });
  }
}

/** @param {Rule} rule */
function drawRule({ title, text, picture }) {
  const figure = html("div", { class: "figure" }, drawn(picture));
  return html("li", {}, figure, html("h3", {}, title), html("p", {}, text));
}
