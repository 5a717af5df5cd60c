// Pyodide's use of wasm-gc can hang or crash a tab on iOS 18 (WebKit bug 293113), and it is not
// known which iOS mends that. Pyodide uses it in two small modules, and has JavaScript to take
// their place in a browser that cannot compile them. So on iOS, they are made to fail.

/** A name that each of the two exports. tests/site/test_ios.py fails if Pyodide has others. */
const GC_EXPORTS = ["Jsv_GetError_import", "trampoline_call"];
const MAX_GC_MODULE_BYTES = 4096;

/** An iPad calls itself a Mac. Only the page can tell them apart, as a worker sees no touch. */
export function isIos() {
  const { userAgent, maxTouchPoints } = navigator;
  const isTouchMac = userAgent.includes("Macintosh") && maxTouchPoints > 1;
  return /iPhone|iPad|iPod/.test(userAgent) || isTouchMac;
}

/** Call it in the worker, before Pyodide is imported. */
export function avoidWasmGc() {
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (bytes) => {
    refuseGc(bytes);
    return compile(bytes);
  };
  WebAssembly.Module = new Proxy(Module, {
    construct(_, [bytes]) {
      refuseGc(bytes);
      return new Module(bytes);
    },
  });
}

/** @param {BufferSource} bytes */
function refuseGc(bytes) {
  if (bytes.byteLength > MAX_GC_MODULE_BYTES) return;
  const text = new TextDecoder().decode(bytes);
  if (GC_EXPORTS.some((name) => text.includes(name))) {
    throw new WebAssembly.CompileError("wasm-gc is not used on iOS");
  }
}
