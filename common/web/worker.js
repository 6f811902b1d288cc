// Runs one program as its command line would, on files in memory. Emscripten's own code stands before this.

/** @typedef {import("./runner.js").Job} Job */
/** @typedef {import("./runner.js").Result} Result */

self.onmessage = async (/** @type {MessageEvent<Job & {module: WebAssembly.Module}>} */ { data: job }) => {
  try {
    self.postMessage(await run(job));
  } catch (error) {
    self.reportError(error);
  }
};

/**
 * Each run has a new instance, so that nothing of the one before is left in it.
 * @param {Job & {module: WebAssembly.Module}} job
 * @returns {Promise<Result>}
 */
async function run({ module, args, files, columns }) {
  const { FS, callMain } = await openProgram({
    instantiateWasm(imports, receive) {
      WebAssembly.instantiate(module, imports).then(receive, (error) => self.reportError(error));
    },
    preRun: [({ ENV }) => { ENV.COLUMNS = String(columns); }],
  });
  for (const [name, text] of Object.entries(files)) FS.writeFile(name, text);
  FS.close(FS.getStream(1));
  FS.open("stdout", "w"); // which takes the number that has just been freed
  FS.close(FS.getStream(2));
  FS.open("stderr", "w");

  let crash = "";
  try {
    callMain(args);
  } catch (error) {
    crash = /call stack|recursion/i.test(String(error))
      ? "error: this nests too deeply for a browser; give some of its parts names of their own\n"
      : `error: the program stopped early (${String(error)})\n`;
  }
  const read = (/** @type {string} */ name) => (FS.analyzePath(name).exists ? new TextDecoder().decode(FS.readFile(name)) : "");
  return { output: read("stdout"), messages: read("stderr") + crash, chart: read("chart.svg") };
}
