// The page's controls. Each changes the state, which is then kept and answered.
//
// With no fragment in the address, the state is the visitor's draft. With one, it is a link's or a recipe's, and
// edits go back into the fragment. So the draft is never touched, and the browser's Back button undoes a visit.
import { answer, save, stop, tryHarder } from "./answers.js";
import { all, make, one, tell } from "./elements.js";
import { draft_key, fragmentOf, largest, opening, readDraft, stateIn, writeDraft } from "./state.js";

const pause = 40; // milliseconds after a key before it is answered
const deck_line = 'deck from "list.txt"';

let state = opening;
let pending = 0;

const dayOf = () => (state.day === "dice" ? "dice" : "cards");

/** What a link holds: only the day that is shown. */
function shared() {
  const { day, view, chances, list } = state;
  return { day, view, chances, [day]: state[dayOf()], ...(day === "cards" && { list }) };
}

/**
 * Another text gets a new box. The old one's undo would mix the two.
 * @param {HTMLInputElement} box
 * @param {string} value
 */
function fill(box, value) {
  if (box.value === value) return;
  const has_focus = box === document.activeElement;
  const fresh = Object.assign(/** @type {HTMLInputElement} */ (box.cloneNode()), { value, oninput: box.oninput });
  box.replaceWith(fresh);
  if (has_focus) fresh.focus();
}

/** Makes the controls agree with the state. */
function render() {
  for (const radio of all("[type=radio]")) radio.checked = Reflect.get(state, radio.name) === radio.value;
  for (const part of all("[data-day]")) part.hidden = part.dataset.day !== state.day;
  fill(one("#text"), state[dayOf()]);
  fill(one("#list"), state.list);
  const lines = document.createDocumentFragment();
  for (const line of one("#text").value.split("\n")) lines.append(make("div", {}, line));
  one("#lines").replaceChildren(lines);
  one("#visiting").hidden = !location.hash;
}

async function keep() {
  try {
    if (!location.hash) return writeDraft(state);
    const kept = state;
    const fragment = await fragmentOf(kept);
    if (kept === state && location.hash) history.replaceState(null, "", fragment);
  } catch (error) {
    tell(`This could not be kept (${String(error)}), so copy your text before you leave the page.`);
  }
}

/**
 * @param {Partial<import("./state.js").State>} changes
 * @param {number} delay
 */
function change(changes, delay = 0) {
  state = { ...state, ...changes };
  tell("");
  render();
  void keep();
  answerAfter(delay);
}

/** @param {number} delay */
function answerAfter(delay) {
  one("#answers").ariaBusy = "true";
  clearTimeout(pending);
  pending = window.setTimeout(() => void answer(state), delay);
}

async function open() {
  tell("");
  try {
    if (location.hash) state = await stateIn(location.hash);
  } catch {
    history.replaceState(null, "", location.href.split("#")[0]);
    tell("That link is damaged or was cut short, so your own draft is shown. Ask for the whole link.");
  }
  try {
    if (!location.hash) state = readDraft();
  } catch (error) {
    state = opening;
    tell(`Your draft could not be read (${String(error)}).`);
  }
  render();
  if (state.list) one("#deck").setAttribute("open", "");
  await answer(state);
}

/** @param {string} fragment */
function go(fragment) {
  history.pushState(null, "", location.href.split("#")[0] + fragment);
  return open();
}

/** @param {string} list */
function setList(list) {
  const is_unused = list && !state.list && !state.cards.includes(deck_line);
  const cards = is_unused ? `${state.cards.trimEnd()}\n\n${deck_line}\nshow deck\n`.trimStart() : state.cards;
  one("#deck").setAttribute("open", "");
  change({ day: "cards", list, cards }, pause);
}

/** @param {File | undefined} file */
function readList(file) {
  if (!file) return;
  if (file.size > largest) return tell(`${file.name} is too large for a decklist.`);
  const reader = new FileReader(); // unlike file.text(), it heeds the byte order mark of UTF-16
  reader.onload = () => {
    const list = String(reader.result);
    if (list.includes("\uFFFD")) return tell(`${file.name} is not UTF-8 text; save it as that, or paste its lines.`);
    if (!state.list || confirm(`Replace the decklist with ${file.name}?`)) setList(list.replace(/\r\n?/g, "\n"));
  };
  reader.onerror = () => tell(`${file.name} could not be read.`);
  reader.readAsText(file);
}

async function copyLink() {
  let link = "";
  try {
    link = location.href.split("#")[0] + await fragmentOf(shared());
    await navigator.clipboard.writeText(link);
    tell(location.protocol === "file:" ? "Link copied. It names this file, so it works for others only once the page is hosted." : "Link copied.");
  } catch (error) {
    tell(link ? `Copy this link: ${link}` : `There is no link (${String(error)}).`);
  }
}

one("#text").oninput = () => change({ [dayOf()]: one("#text").value }, pause);
one("#list").oninput = () => setList(one("#list").value);
one("#list-file").onchange = () => {
  readList(one("#list-file").files?.[0]);
  one("#list-file").value = ""; // so that the same file can be chosen again once it is mended
};
one("#copy-link").onclick = copyLink;
one("#stop").onclick = stop;
one("#harder").onclick = () => tryHarder(state);
one("#leave").onclick = () => go("");
one("#adopt").onclick = () => {
  if (!confirm(`Replace your ${state.day} draft with this? That cannot be undone.`)) return;
  writeDraft({ ...readDraft(), ...shared(), list: (state.day === "cards" && state.list) || readDraft().list });
  void go("");
};
for (const radio of all("[type=radio]")) radio.onchange = () => change({ [radio.name]: radio.value });
for (const button of all("[data-save]")) button.onclick = () => save(state, button.dataset.save ?? "");
for (const recipe of all("#recipes button")) {
  recipe.onclick = async () => go(await fragmentOf({ day: state.day, view: state.view, [state.day]: recipe.value }));
}

window.ondragover = (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
};
window.ondrop = (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  readList(event.dataTransfer.files[0]);
};
window.onpopstate = open;

// Tabs share the draft's text, or each would overwrite the other's edits.
window.onstorage = ({ key }) => {
  if (key !== draft_key || location.hash) return;
  const { dice, cards, list } = readDraft();
  state = { ...state, dice, cards, list };
  render();
  answerAfter(5 * pause);
};

// Charts and text are laid out for the width that they have.
let width = window.innerWidth;
window.onresize = () => {
  if (width === window.innerWidth) return;
  width = window.innerWidth;
  if (one("#answers :is(img, .text)")) answerAfter(5 * pause);
};

void open();
