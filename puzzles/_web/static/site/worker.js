// Runs Python under Pyodide, and passes it the page's questions. python.js is the other end.

import { inflated, unpack } from "./bundle.js";
import { avoidWasmGc } from "./ios.js";

// Past this, Python is refused memory and says so. Otherwise a phone would close the whole page.
const MAX_MEMORY_BYTES = 512 * 2 ** 20;
const WASM_PAGE_BYTES = 2 ** 16;
const WRAPPER_BYTES = 64;
const WASM_TYPE = "application/wasm";

/** Python's memory as it last grew. It never shrinks. */
let grownBytes = 0;

/** @param {string} line */
const tell = (line) => postMessage({ line });

/** @param {unknown} error Thrown while starting. */
function giveUp(error) {
  console.error(error);
  const unfit = error instanceof WebAssembly.CompileError || error instanceof SyntaxError;
  postMessage({ failed: error instanceof RangeError ? "crashed" : unfit ? "unfit" : "unloaded" });
}

/** @param {string | URL} address */
async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} gave status ${response.status}`);
  return response;
}

/** @param {string} address A blob's. */
function canRead(address) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/**
 * Some hosts give WebAssembly no type. Otherwise the response must stay as it is, because the
 * browser finds the code that it compiled on an earlier visit by the response's address.
 * @param {Response} response
 */
function compiled(response) {
  const headers = { "Content-Type": WASM_TYPE };
  const isTyped = response.headers.get("Content-Type") === WASM_TYPE;
  const typed = isTyped ? response : new Response(response.body, { headers });
  return WebAssembly.compileStreaming(typed);
}

/** Pyodide wraps hundreds of functions, each in a module that is one of a few. */
function reuseWrappers() {
  const { Module } = WebAssembly;
  /** @type {Map<string, WebAssembly.Module>} */
  const wrappers = new Map();
  WebAssembly.Module = new Proxy(Module, {
    construct(_, [bytes]) {
      if (bytes.byteLength > WRAPPER_BYTES) return new Module(bytes);
      const key = new Uint8Array(bytes).join();
      const module = wrappers.get(key) ?? new Module(bytes);
      wrappers.set(key, module);
      return module;
    },
  });
}

function limitMemory() {
  const { Memory } = WebAssembly;
  const { grow } = Memory.prototype;
  Memory.prototype.grow = function (/** @type {number} */ pages) {
    const size = this.buffer.byteLength + pages * WASM_PAGE_BYTES;
    if (size > MAX_MEMORY_BYTES) throw new RangeError("out of memory");
    const before = grow.call(this, pages);
    grownBytes = size;
    return before;
  };
}

/**
 * @typedef {object} Settings
 * @property {Build} build
 * @property {string} root The page's address.
 * @property {string[]} languages The browser's, in which a date may be typed.
 * @property {string} readable The address of a blob that is never revoked.
 * @property {boolean} isIos
 */

/** @param {Settings} settings */
async function start({ build, root, languages, readable, isIos }) {
  reuseWrappers();
  limitMemory();
  if (isIos) avoidWasmGc();
  const [pyodide, puzzles] = await Promise.all([
    loadPython(new URL(build.python, root).href, languages),
    download(new URL(build.puzzles, root)).then(inflated),
  ]);
  const [packages] = pyodide.pyimport("site").getsitepackages();
  const install = (/** @type {ArrayBuffer} */ bundle) => {
    unpack(bundle, pyodide.FS, packages);
    pyodide.pyimport("sitecustomize").take_table(packages);
  };
  install(puzzles);
  const python = pyodide.pyimport("puzzles._web.worker");
  python.start(pyodide.toPy(build.later));
  // For the console, the tests and the benchmark.
  Object.assign(globalThis, { pyodide, memoryBytes: () => grownBytes });

  onmessage = ({ data: { bundle, game, body, wanted } }) => {
    // A browser that can read no blob must not have every search stopped.
    const isWanted = () => canRead(wanted) || !canRead(readable);
    try {
      if (bundle) install(bundle);
      else tell(python.answer(game, body, tell, isWanted));
    } catch (error) {
      console.error(error);
      postMessage({ failed: "crashed" });
    }
  };
  postMessage({ ready: true });
}

/**
 * Pyodide would ask for its two large files only once its scripts had run. They are prepared
 * meanwhile, and handed over when it asks.
 * @param {string} indexURL
 * @param {string[]} languages
 */
async function loadPython(indexURL, languages) {
  const wasmURL = `${indexURL}pyodide.asm.wasm`;
  const stdLibURL = `${indexURL}standard-library.bundle`;
  const compiling = download(wasmURL).then(compiled);
  compiling.catch(giveUp);
  const [{ loadPyodide }, { default: createPyodideModule }, library] = await Promise.all([
    import(`${indexURL}pyodide.js`),
    import(`${indexURL}pyodide.asm.js`),
    download(stdLibURL).then(inflated),
  ]);

  const { fetch } = globalThis;
  globalThis.fetch = async (address, options) => {
    if (`${address}` === stdLibURL) return new Response(library);
    return `${address}` === wasmURL ? new Response() : fetch(address, options);
  };
  WebAssembly.instantiateStreaming = async (_, imports) => {
    try {
      const module = await compiling;
      return { module, instance: await WebAssembly.instantiate(module, imports) };
    } catch (error) {
      giveUp(error); // Pyodide would wait for ever.
      throw error;
    }
  };
  const env = { LANGUAGE: languages.join(":").replaceAll("-", "_") };
  const pyodide = await loadPyodide({ indexURL, createPyodideModule, stdLibURL, env });
  globalThis.fetch = fetch;
  return pyodide;
}

onmessage = ({ data }) => start(data).catch(giveUp);
