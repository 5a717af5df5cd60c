// Runs Python under Pyodide, and passes it the page's questions. python.js is the other end.

// Past this, Python is refused memory and says so. Otherwise a phone would close the whole page.
const MAX_MEMORY_BYTES = 512 * 2 ** 20;
const WASM_PAGE_BYTES = 2 ** 16;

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

function adaptWebAssembly() {
  const { instantiateStreaming, Memory } = WebAssembly;
  // Some hosts give the file no type, and Pyodide would wait for ever after a failure here.
  WebAssembly.instantiateStreaming = async (source, imports) => {
    try {
      const { ok, body } = await source;
      if (!ok) throw new Error("the host lacks Pyodide's WebAssembly");
      const typed = new Response(body, { headers: { "Content-Type": "application/wasm" } });
      return await instantiateStreaming(typed, imports);
    } catch (error) {
      giveUp(error);
      throw error;
    }
  };
  const { grow } = Memory.prototype;
  Memory.prototype.grow = function (/** @type {number} */ pages) {
    const size = this.buffer.byteLength + pages * WASM_PAGE_BYTES;
    if (size > MAX_MEMORY_BYTES) throw new RangeError("out of memory");
    return grow.call(this, pages);
  };
}

/** @param {{build: Build, root: string, languages: string[], readable: string}} settings */
async function start({ build, root, languages, readable }) {
  adaptWebAssembly();
  const indexURL = new URL(build.python, root).href;
  const [pyodide, installer, puzzles] = await Promise.all([
    loadPython(indexURL, languages),
    download(new URL("install.py", import.meta.url)).then((response) => response.text()),
    download(new URL(build.puzzles, root)).then((response) => response.arrayBuffer()),
  ]);
  const unpack = pyodide.runPython(`${installer}\nlambda bundle: install(bundle.to_bytes())`);
  unpack(puzzles);
  const python = pyodide.pyimport("puzzles._web.worker");
  python.start(pyodide.toPy(build.later));
  Object.assign(globalThis, { pyodide }); // For the console, the tests and the benchmark.

  onmessage = ({ data: { bundle, game, body, wanted } }) => {
    // A browser that can read no blob must not have every search stopped.
    const isWanted = () => canRead(wanted) || !canRead(readable);
    try {
      if (bundle) unpack(bundle);
      else tell(python.answer(game, body, tell, isWanted));
    } catch (error) {
      console.error(error);
      postMessage({ failed: "crashed" });
    }
  };
  postMessage({ ready: true });
}

/**
 * @param {string} indexURL
 * @param {string[]} languages The browser's, in which a date may be typed.
 */
async function loadPython(indexURL, languages) {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(`${indexURL}pyodide.js`),
    import(`${indexURL}pyodide.asm.js`),
  ]);
  const env = { LANGUAGE: languages.join(":").replaceAll("-", "_") };
  return loadPyodide({ indexURL, createPyodideModule, env });
}

onmessage = ({ data }) => start(data).catch(giveUp);
