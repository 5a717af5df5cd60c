// Bytes on their way to the server, or to and from a file.

import { html } from "./dom.js";

const DOWNLOAD_MS = 60_000; // Safari reads a download's address some time after the click.

/**
 * @param {string} name
 * @param {Blob} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/** @param {Blob | Response} source */
export async function base64(source) {
  const bytes = new Uint8Array(await source.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/**
 * UTF-8, or the UTF-16 that a BOM announces, which `Blob.text` would not heed.
 * @param {Blob} source
 * @returns {Promise<string>}
 */
export function textOf(source) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(String(reader.result)));
    reader.addEventListener("error", () => reject(reader.error));
    reader.readAsText(source);
  });
}
