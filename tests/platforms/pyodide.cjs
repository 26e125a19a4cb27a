// Run probe.py in Pyodide. NODE_PATH must lead to the pyodide package.
const path = require("node:path");
const { loadPyodide } = require("pyodide");

loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1", PYTHONPATH: "/clone" } }).then((pyodide) => {
  pyodide.mountNodeFS("/clone", path.resolve(__dirname, "../.."));
  pyodide.runPython("import runpy; runpy.run_path('/clone/tests/platforms/probe.py')");
});
