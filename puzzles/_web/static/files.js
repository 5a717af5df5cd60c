// Opening and saving files.

import { backUp, backupOf, isBackup, restore } from "./backups.js";
import { base64, download } from "./bytes.js";
import { button, byId, html } from "./dom.js";

/** @typedef {import("./session.js").Session} Session */

// One byte past the server's limit is enough to be refused, with the command line's message.
const MAX_FILE_BYTES = 2 ** 20 + 1;
const PNG_SCALE = 2;

/**
 * @param {() => Session} session That of the puzzle that is showing.
 * @param {Session[]} sessions
 * @param {import("./display.js").Display} display
 */
export function offerFiles(session, sessions, display) {
  const chooser = byId("file", HTMLInputElement);
  const tell = (/** @type {Notice} */ notice) => display.showNotice(notice);
  let wantsBackup = false;
  for (const id of ["open", "restore"]) {
    byId(id).addEventListener("click", () => {
      wantsBackup = id === "restore";
      chooser.click();
    });
  }
  chooser.addEventListener("change", async () => {
    const [file, current] = [chooser.files?.[0], session()];
    if (!file) return;
    try {
      if (wantsBackup || (await isBackup(file))) restore(file, current, sessions, tell);
      // The bytes go as they are: the server's readers judge their encoding.
      else current.upload(file.name, await base64(file.slice(0, MAX_FILE_BYTES)));
    } catch {
      tell({ text: `${file.name} cannot be read.`, tone: "error" });
    }
    chooser.value = "";
  });
  byId("back-up").addEventListener("click", () => {
    session().channel.enqueue(async () => tell(await backUp(sessions)));
  });
  byId("save").addEventListener("click", () => {
    const current = session();
    current.channel.enqueue(async () => {
      const { id, position, records } = current;
      const files = await current.channel.ask({ type: "files", position });
      const text = backupOf(records.stored().filter((entry) => entry.id === id));
      const draft = { label: "Draft", name: `${position?.name}-draft.json`, text };
      showFiles(byId("game").classList.contains("editing") ? [...files, draft] : files);
    });
  });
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
