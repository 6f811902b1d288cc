// Runs the programs in a worker, so that a slow question never holds up the typing.
import { unpacked } from "./bytes.js";

/** @typedef {{day: string, args: string[], files: Record<string, string>, columns: number}} Job */
/** @typedef {{output: string, messages: string, chart: string}} Result */

/** @type {Record<string, {wasm: string, worker: string}>} */
const programs = JSON.parse(document.getElementById("programs")?.textContent ?? "");

/** @type {Record<string, Promise<{module: WebAssembly.Module, url: string}>>} */
const loaded = {};

/** @param {string} day */
async function load(day) {
  const { wasm, worker } = programs[day];
  const module = await WebAssembly.compile(await new Response(unpacked(wasm)).arrayBuffer());
  return { module, url: URL.createObjectURL(new Blob([worker], { type: "text/javascript" })) };
}

/** Has one job at a time. */
export class Runner {
  /** @type {Record<string, Worker>} */
  #idle = {};
  #stop = () => {};

  stop() {
    this.#stop();
  }

  /**
   * Stops the job before. The result is null if this one is stopped in its turn.
   * @param {Job} job
   * @returns {Promise<Result | null>}
   */
  async run(job) {
    this.stop();
    /** @type {Promise<null>} */
    const stopped = new Promise((resolve) => { this.#stop = () => resolve(null); });
    /** @type {Worker | undefined} */
    let worker;
    try {
      const program = await Promise.race([stopped, (loaded[job.day] ??= load(job.day))]);
      if (!program) return null;
      worker = this.#idle[job.day] ?? new Worker(program.url);
      delete this.#idle[job.day];
      const reply = replyOf(worker);
      worker.postMessage({ ...job, module: program.module });
      const result = await Promise.race([stopped, reply]);
      if (result) [this.#idle[job.day], worker] = [worker, undefined];
      return result;
    } catch (error) {
      const messages = `error: the program could not run in this browser (${String(error)}); your text is kept\n`;
      return { output: "", messages, chart: "" };
    } finally {
      worker?.terminate(); // nothing else can interrupt one that is still at work
    }
  }
}

/**
 * @param {Worker} worker
 * @returns {Promise<Result>}
 */
function replyOf(worker) {
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = (event) => {
      event.preventDefault();
      reject(event.message);
    };
  });
}
