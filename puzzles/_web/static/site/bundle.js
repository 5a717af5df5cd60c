// Reads the bundles that tools/site/compile.py packs. The browser unpacks them several times as
// fast as Python would, and can do so while Python is still starting.

/** @param {Response} response With a body in gzip's format. */
export function inflated({ body }) {
  return new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/**
 * A bundle is a line of JSON with each file's size, and then the files.
 * @param {ArrayBuffer} bundle
 * @param {any} FS Pyodide's file system.
 * @param {string} root The folder to write into.
 */
export function unpack(bundle, FS, root) {
  const bytes = new Uint8Array(bundle);
  let start = bytes.indexOf("\n".charCodeAt(0)) + 1;
  /** @type {Record<string, number>} */
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)));
  const folders = new Set(Object.keys(sizes).map((file) => file.replace(/[^/]*$/, "")));
  for (const folder of folders) FS.mkdirTree(`${root}/${folder}`);
  for (const [file, size] of Object.entries(sizes)) {
    FS.writeFile(`${root}/${file}`, bytes.subarray(start, start + size), { canOwn: true });
    start += size;
  }
}
