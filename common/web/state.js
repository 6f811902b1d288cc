// What a visitor has typed and chosen, and how that is kept: as their draft, or in a link.
import { packed, unpacked } from "./bytes.js";

/** @typedef {{day: string, view: string, chances: string, dice: string, cards: string, list: string}} State */

/** @type {State} */
export const opening = {
  day: "dice",
  view: "chart",
  chances: "exactly",
  dice: `# Which weapon hits harder?
Greatsword: 2d6 + 3
Greataxe: d12 + 3
Sword beats axe: chance(2d6 > d12)
`,
  cards: `# How many lands does an opening hand have?
deck 24 land, 36 spell
Lands: draw 7: land
Two to five: draw 7: land in 2..5
`,
  list: "",
};

const choices = {
  day: ["dice", "cards"],
  view: ["chart", "table", "summary", "text"],
  chances: ["exactly", "at-least", "at-most"],
};

/** In bytes. A stranger's link could otherwise unpack to more than a page can hold. */
export const largest = 250_000;

/** @param {string} json */
function parsed(json) {
  const state = { ...opening, ...JSON.parse(json) };
  const is_sound = Object.keys(opening).every((key) => typeof state[key] === "string") &&
    Object.entries(choices).every(([key, values]) => values.includes(state[key]));
  if (!is_sound) throw new TypeError("not a state of the page");
  return /** @type {State} */ (state);
}

export const draft_key = "tabletop-draft-1";

export function readDraft() {
  return parsed(localStorage.getItem(draft_key) ?? "{}");
}

/** @param {State} state */
export function writeDraft(state) {
  localStorage.setItem(draft_key, JSON.stringify(state));
}

/**
 * It has only letters, digits, `-` and `_`, which forums leave alone.
 * @param {Partial<State>} state
 */
export async function fragmentOf(state) {
  const json = JSON.stringify(state);
  if (new Blob([json]).size > largest) throw new RangeError(`a link holds at most ${largest / 1000} kB`);
  return "#1-" + (await packed(json)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * The checksum of zlib makes a link that was cut short or changed throw, so that it never asks another question.
 * @param {string} fragment
 */
export async function stateIn(fragment) {
  if (!fragment.startsWith("#1-")) throw new TypeError("not a link of this version");
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, next) {
      size += chunk.length;
      if (size > largest) throw new RangeError("too large");
      next.enqueue(chunk);
    },
  });
  const bytes = unpacked(fragment.slice(3).replaceAll("-", "+").replaceAll("_", "/"));
  return parsed(await new Response(bytes.pipeThrough(limit)).text());
}
