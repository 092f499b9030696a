// Runs in_pyodide.py on a folder of archives. Only Pyodide can write the bytecode that it reads.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loadPyodide } from "pyodide";

const folder = process.argv[2];
const wheels = readdirSync(folder).filter((name) => name.endsWith(".whl"));
const pyodide = await loadPyodide({ packages: wheels.map((name) => join(folder, name)) });
pyodide.mountNodeFS("/archives", folder);
pyodide.runPython(readFileSync(new URL("in_pyodide.py", import.meta.url), "utf8"));
