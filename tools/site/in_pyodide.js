// node in_pyodide.js MODULE FOLDER: as `python -m MODULE FOLDER`, but under Pyodide.

import { loadPyodide } from "pyodide";

const [module, folder] = process.argv.slice(2);
// With no columns in the tables of lines, bytecode packs a fifth smaller.
const env = { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" };
const pyodide = await loadPyodide({ env });
pyodide.mountNodeFS(`${pyodide.FS.cwd()}/tools`, "tools");
pyodide.mountNodeFS("/folder", folder);
try {
  pyodide.runPython(`import sys; sys.argv[1:] = ["/folder"]; import ${module}`);
} catch (error) {
  console.error(error.message); // Node would print all of Pyodide's source with it.
  process.exitCode = 1;
}
