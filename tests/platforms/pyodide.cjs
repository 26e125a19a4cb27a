// Run probe.py in Pyodide. NODE_PATH must lead to the pyodide package.
const path = require("node:path");
const { loadPyodide } = require("pyodide");

loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1" } }).then((pyodide) => {
  pyodide.mountNodeFS("/clone", path.resolve(__dirname, "../.."));
  pyodide.runPython("import runpy, sys; sys.path.insert(0, '/clone')");
  pyodide.runPython("runpy.run_path('/clone/tests/platforms/probe.py')");
});
