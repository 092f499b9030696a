// Runs in_pyodide.py on a folder of archives. Only Pyodide can write the bytecode that it reads.

import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

// A traceback still has its line numbers, but not its columns.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1", PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/archives", process.argv[2]);
pyodide.runPython(readFileSync(new URL("in_pyodide.py", import.meta.url), "utf8"));
