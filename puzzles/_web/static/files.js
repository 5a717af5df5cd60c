// Opening and saving files.

import { button, byId, html } from "./dom.js";

/** @typedef {import("./session.js").Session} Session */

// One byte past the server's limit is enough to be refused, with the command line's message.
const MAX_FILE_BYTES = 2 ** 20 + 1;
const PNG_SCALE = 2;
const DOWNLOAD_MS = 60_000; // Safari reads a download's address some time after the click.

/** @param {() => Session} session That of the puzzle that is showing. */
export function offerFiles(session) {
  const chooser = byId("file", HTMLInputElement);
  byId("open").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", async () => {
    const file = chooser.files?.[0];
    if (file) session().upload(file.name, await base64(file));
    chooser.value = "";
  });
  byId("save").addEventListener("click", () => {
    const current = session();
    current.channel.enqueue(async () => {
      showFiles(await current.channel.ask({ type: "files", position: current.position }));
    });
  });
}

/**
 * @param {string} name
 * @param {Blob} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/** @param {SavedFile[]} files */
function showFiles(files) {
  const dialog = byId("save-dialog", HTMLDialogElement);
  /** @type {(label: string, name: string, content: () => Blob | Promise<Blob>) => HTMLElement} */
  const offer = (label, name, content) => {
    const save = async () => {
      download(name, await content());
      dialog.close();
    };
    return button({ class: "entry" }, save, html("strong", {}, label), html("small", {}, name));
  };
  const offers = files.map(({ label, name, text }) => offer(label, name, () => new Blob([text])));
  for (const { name, text } of files.filter((file) => file.name.endsWith(".svg"))) {
    offers.push(offer("Picture (PNG)", name.replace(/svg$/, "png"), () => rasterised(text)));
  }
  byId("files").replaceChildren(...offers);
  dialog.showModal();
}

/**
 * The bytes go as they are: the server's readers judge their encoding.
 * @param {File} file
 */
async function base64(file) {
  const bytes = new Uint8Array(await file.slice(0, MAX_FILE_BYTES).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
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
