// Runs bytecode.py in Pyodide, since bytecode suits only the Python that made it.
import { readFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import { loadPyodide } from "pyodide";

const { folder, optimize } = await json(process.stdin);
const python = await loadPyodide();
python.mountNodeFS("/archives", folder);
python.runPython(readFileSync(new URL("bytecode.py", import.meta.url), "utf8"));
python.globals.get("compile_archives")("/archives", optimize);
console.log("null");
