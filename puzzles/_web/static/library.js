// Where challenges come from and go to: the collection, the generator, and files.

import { ask, Failure } from "./api.js";
import { button, byId, html } from "./dom.js";

/** @typedef {import("./session.js").Session} Session */

// One byte past the server's limit is enough to be refused, with the command line's message.
const MAX_FILE_BYTES = 2 ** 20 + 1;
const PNG_SCALE = 2;

export class Library {
  #picker = byId("collection", HTMLSelectElement);
  #unlisted = html("option", { value: "", hidden: "" });
  /** @type {{name: string, question: Question}[]} By the value of the picker's option. */
  #entries = [];
  #name = "";
  #session;
  #onFailure;

  /**
   * @param {() => Session} session The session of the game that is showing.
   * @param {(message: string) => void} onFailure
   */
  constructor(session, onFailure) {
    this.#session = session;
    this.#onFailure = onFailure;
    const chooser = byId("file", HTMLInputElement);
    this.#picker.addEventListener("change", () => this.#pick(Number(this.#picker.value)));
    byId("next").addEventListener("click", () => this.#pick(Number(this.#picker.value || -1) + 1));
    byId("generate").addEventListener("click", () => {
      session().open({ type: "generate", level: byId("level", HTMLSelectElement).value });
    });
    byId("open").addEventListener("click", () => chooser.click());
    chooser.addEventListener("change", async () => {
      const file = chooser.files?.[0];
      if (file) session().open({ type: "upload", name: file.name, data: await base64(file) });
      chooser.value = "";
    });
    byId("save").addEventListener("click", () => this.#offerFiles().catch(this.#report));
  }

  /** Lists the challenges of the game that is showing. */
  async restock() {
    const { game } = this.#session();
    /** @type {Names | undefined} */
    const names = await ask(game, { type: "names" }).catch(this.#report);
    if (game !== this.#session().game) return;
    this.#entries = [];
    const groups = [
      this.#group("Built in", "builtin", names?.builtin ?? []),
      this.#group("Your folder", "own", names?.own ?? []),
    ];
    this.#picker.replaceChildren(this.#unlisted, ...groups.filter((each) => each.hasChildNodes()));
    this.showName(this.#name);
  }

  /** @param {string} name */
  showName(name) {
    this.#name = name;
    // Two entries may share a name, and then the one that was picked is meant.
    if (this.#entries[Number(this.#picker.value || -1)]?.name === name) return;
    const index = this.#entries.findIndex((entry) => entry.name === name);
    this.#unlisted.textContent = index < 0 ? name : "";
    this.#picker.value = index < 0 ? "" : `${index}`;
  }

  /**
   * @param {string} label
   * @param {"builtin" | "own"} type
   * @param {string[]} names
   */
  #group(label, type, names) {
    const options = names.map((name) => {
      const stem = type === "own" ? name.replace(/\.[^.]*$/, "") : name;
      const index = this.#entries.push({ name: stem, question: { type, name } }) - 1;
      return html("option", { value: index }, name);
    });
    return html("optgroup", { label }, ...options);
  }

  /** @param {number} index */
  #pick(index) {
    const wrapped = index % this.#entries.length;
    this.#picker.value = `${wrapped}`;
    this.#session().open(this.#entries[wrapped].question);
  }

  async #offerFiles() {
    const { game, position } = this.#session();
    const dialog = byId("save-dialog", HTMLDialogElement);
    /** @type {SavedFile[]} */
    const files = await ask(game, { type: "files", position });
    /** @type {(label: string, name: string, content: () => Blob | Promise<Blob>) => HTMLElement} */
    const offer = (label, name, content) => {
      const save = async () => {
        download(name, await content());
        dialog.close();
      };
      return button({}, save, html("strong", {}, label), html("small", {}, name));
    };
    const offers = files.map(({ label, name, text }) => offer(label, name, () => new Blob([text])));
    for (const { name, text } of files.filter((file) => file.name.endsWith(".svg"))) {
      offers.push(offer("Picture (PNG)", name.replace(/svg$/, "png"), () => rasterised(text)));
    }
    byId("files").replaceChildren(...offers);
    dialog.showModal();
  }

  #report = (/** @type {unknown} */ error) => {
    if (!(error instanceof Failure)) throw error;
    this.#onFailure(error.message);
  };
}

/**
 * The bytes go as they are: the server's readers judge their encoding.
 * @param {File} file
 */
async function base64(file) {
  const bytes = new Uint8Array(await file.slice(0, MAX_FILE_BYTES).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/**
 * @param {string} name
 * @param {Blob} content
 */
function download(name, content) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** @param {string} source An SVG file. */
async function rasterised(source) {
  const src = URL.createObjectURL(new Blob([source], { type: "image/svg+xml" }));
  const image = html("img", { src });
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(src);
  return canvas.convertToBlob();
}
