// Asks a program for the chosen view, and shows what it printed.
import { all, make, one, tell } from "./elements.js";
import { Runner } from "./runner.js";

/** @typedef {import("./state.js").State} State */

const longest_shown = 200_000; // characters; laying out more would hold up the typing
const most_messages = 30;
const patience = 150; // milliseconds before the page says that it is working

const answers = one("#answers");
const showing = new Runner();
const saving = new Runner();

// Rolls, estimates and limits stay as they are until the questions change, whichever view shows or saves them.
let asked = { text: "", seed: 0, effort: 1 };

/** The results for those questions, by their flags. @type {Map<string, import("./runner.js").Result>} */
const shown = new Map();

/**
 * @param {State} state
 * @param {string[]} flags
 */
function jobOf(state, flags) {
  const text = state.day === "dice" ? state.dice : state.cards;
  const whole = JSON.stringify([state.day, text, state.list]);
  if (whole !== asked.text) {
    asked = { text: whole, seed: Math.floor(Math.random() * 2 ** 32), effort: 1 };
    shown.clear();
  }
  const args = ["questions", "--seed", String(asked.seed), "--effort", String(asked.effort), ...flags];
  if (state.chances !== "exactly") args.push(`--${state.chances}`);
  return { day: state.day, args, files: { questions: text, "list.txt": state.list }, columns: Math.floor(answers.clientWidth / 8) };
}

/** @param {string} view */
function flagsOf(view) {
  const width = String(Math.max(300, answers.clientWidth));
  return {
    chart: ["--html", "--summary", "--svg", "chart.svg", "--svg-width", width],
    table: ["--html"],
    summary: ["--html", "--summary"],
  }[view] ?? [];
}

/** @param {State} state */
export async function answer(state) {
  answers.ariaBusy = "true";
  const waiting = setTimeout(() => setStatus("Working…", "#stop"), patience);
  const job = jobOf(state, flagsOf(state.view));
  const key = JSON.stringify([job.args, job.columns]);
  showing.stop();
  const result = shown.get(key) ?? await showing.run(job);
  clearTimeout(waiting);
  if (!result) return;
  if (result.output) shown.set(key, result);

  const is_cut = result.output.length > longest_shown;
  const output = is_cut ? result.output.slice(0, result.output.lastIndexOf("\n", longest_shown) + 1) : result.output;
  if (state.view === "text") {
    answers.replaceChildren(make("pre", { className: "text" }, output));
  } else {
    answers.innerHTML = output; // the programs escape all of a user's text
  }
  if (result.chart) {
    const src = `data:image/svg+xml,${encodeURIComponent(result.chart)}`;
    answers.prepend(make("img", { src, decoding: "sync", alt: "A chart of the answers, whose figures are in the view Table" }));
  }
  showMessages(result.messages);
  if (asked.effort === 1 && result.messages.includes("--effort")) {
    setStatus("A question is past the usual limits.", "#harder");
  } else {
    setStatus(is_cut ? "This is only the start of the answers. Save CSV has them all." : "");
  }
  answers.classList.remove("stale");
  answers.ariaBusy = "false";
}

export function stop() {
  showing.stop();
  saving.stop();
  setStatus("Stopped. Edit a question to go on.");
  answers.ariaBusy = "false";
}

/** @param {State} state */
export function tryHarder(state) {
  asked.effort = 10;
  return answer(state);
}

/**
 * @param {string} text
 * @param {string} [button] the one that goes with it
 */
function setStatus(text, button) {
  one("#status").textContent = text;
  for (const other of all("#progress button")) other.hidden = `#${other.id}` !== button;
  if (button === "#stop") answers.classList.add("stale");
}

/** @param {string} printed errors and notes, each with any excerpt indented below it */
function showMessages(printed) {
  // Where there is no chart the figures stand alone, which is no fault of the questions.
  const messages = printed.split(/\n(?! )/).filter((message) => message && !message.includes("error: there is nothing to draw"));
  const lines = all("#lines div");
  for (const line of lines) line.className = "";
  one("#messages").replaceChildren(...messages.slice(0, most_messages).map((message) => {
    const [first, ...excerpt] = message.split("\n");
    const [, file, line, column, kind, words] = /^(?:([^:]+):(\d+):(?:(\d+):)? )?(?:\w+: )??(error|note|warning): (.*)/s.exec(first) ?? [];
    const item = make("li", { className: kind ?? "" }, words ?? first);
    if (first.includes("No such file")) item.append('. Here the only file is "list.txt", which is the box Decklist.');
    if (line) item.prepend(placeButton(file === "questions" ? "#text" : "#list", Number(line), Number(column ?? 1)));
    if (excerpt.length > 0) item.append(make("pre", {}, excerpt.join("\n")));
    if (file === "questions" && kind === "error") lines[Number(line) - 1]?.classList.add("error");
    return item;
  }));
  if (messages.length > most_messages) one("#messages").append(make("li", {}, `and ${messages.length - most_messages} more`));
}

/**
 * @param {string} selector of a text box
 * @param {number} line
 * @param {number} column
 */
function placeButton(selector, line, column) {
  const onclick = () => {
    const box = one(selector);
    const lines = box.value.split("\n").slice(0, line);
    const before = [...lines.slice(0, -1), [...lines.at(-1) ?? ""].slice(0, column - 1).join("")].join("\n");
    box.closest("details")?.setAttribute("open", "");
    box.focus();
    box.setSelectionRange(before.length, before.length);
  };
  return make("button", { onclick }, `${selector === "#list" ? "Decklist, line" : "Line"} ${line}, column ${column}`);
}

/**
 * @param {State} state
 * @param {string} format svg, csv or json
 */
export async function save(state, format) {
  tell(`Making the ${format.toUpperCase()} file…`);
  const result = await saving.run(jobOf(state, format === "svg" ? ["--svg", "-"] : [`--${format}`]));
  if (!result) return tell("");
  if (!result.output) return tell("There is nothing to save. A chart needs a distribution, a chance or a sweep.");
  tell(result.messages.includes("error: ") ? "The file leaves out the questions that have errors." : "");
  // Without a byte order mark, Excel misreads UTF-8.
  const href = URL.createObjectURL(new Blob([format === "csv" ? "\uFEFF" : "", result.output]));
  make("a", { href, download: `${state.day}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
