import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { address, linkTo, root, visit } from "./visit.mjs";

const read = (path) => readFileSync(new URL(path, root), "utf8");
const slow = "mean((n)d100kh50) for n in 100..100000";
const decklist = "4 Cinder Dart\n2 Élan\n34 Vent\n";

test("the page is one small file, and opens on a question with its chart", async (t) => {
  assert.ok(statSync(new URL(address)).size <= 4_000_000);
  const visitor = await visit(t);
  assert.match(await visitor.chart(), /Greatsword/);
  assert.ok(await visitor.page.$eval("#answers img", (image) => image.naturalWidth > 300));
  assert.match(await visitor.read(), /Sword beats axe: 50\.00%/); // 2d6 beats (7 - 1) of 12 faces, on average
  assert.equal(await visitor.read("#messages"), "");
});

test("every input has the JSON of the native program", async (t) => {
  const visitor = await visit(t);
  await visitor.page.evaluate(() => { Math.random = () => 0; }); // which the page takes its seed from
  for (const day of ["Dice", "Cards"]) {
    await visitor.choose(day);
    const name = day.toLowerCase();
    const files = readdirSync(new URL(`inputs/${name}`, root)).filter((file) => file.endsWith(".txt"));
    assert.ok(files.length >= 3);
    for (const path of files.map((file) => `inputs/${name}/${file}`)) {
      const [, list] = /deck from "(.+)"/.exec(read(path)) ?? [];
      if (list) await visitor.page.setInputFiles("#list-file", fileURLToPath(new URL(`inputs/cards/${list}`, root)));
      if (list) await visitor.sees(/show deck/);
      await visitor.page.fill("#text", list ? read(path).replace(list, "list.txt") : read(path));
      const native = execFileSync(`build/bin/${name}`, [path, "--json", "--seed", "0"], { cwd: root, encoding: "utf8", stdio: "pipe" });
      assert.equal(await visitor.save("Save JSON"), native, path);
    }
  }
});

test("each view shows the chances that are chosen", async (t) => {
  const visitor = await visit(t);
  await visitor.ask("d4");
  await visitor.choose("Table");
  assert.match(await visitor.read(), /1\s+25\.00%\s+2\s+25\.00%/);
  await visitor.choose("At least");
  assert.match(await visitor.read(), /1\s+100%\s+2\s+75\.00%/);
  await visitor.choose("Text", "At most");
  assert.match(await visitor.read(), /2: #+ +50\.00% +1\/2/);
  await visitor.choose("Summary");
  assert.match(await visitor.read(), /d4\s+2\.50\s+1\.12\s+1\s+2\s+4/);
  await visitor.choose("Chart");
  assert.match(await visitor.chart(), /chance of at most this/);
  await visitor.ask("mean(d4)");
  assert.match(await visitor.read(), /2\.5/);
  assert.equal(await visitor.read("#messages"), "");
});

test("a roll stays as it fell in every view", async (t) => {
  const visitor = await visit(t);
  await visitor.ask("Fell: roll(d1000000)");
  const [fell] = /Fell: \d+/.exec(await visitor.read());
  await visitor.choose("Text");
  assert.equal((await visitor.read()).trim(), fell);
});

test("an error has its place, and the other lines are answered", async (t) => {
  const visitor = await visit(t);
  await visitor.ask("mean(d6)\n🎲: mean(stta)\nmean(d8)");
  assert.match(await visitor.read(), /3\.5[^]*4\.5/);
  assert.match(await visitor.read("#messages"), /unknown name 'stta'/);
  assert.equal(await visitor.page.textContent("#lines .error"), "🎲: mean(stta)");
  await visitor.press("Line 2, column 9");
  assert.equal(await visitor.page.$eval("#text", (box) => box.value.slice(box.selectionStart)), "stta)\nmean(d8)");
});

test("a slow question says so, and is stopped by an edit or the button", async (t) => {
  const visitor = await visit(t);
  await visitor.page.fill("#text", `${slow}\n`.repeat(100));
  await visitor.page.getByText("Working…").waitFor();
  await visitor.ask("mean(d6)");
  assert.match(await visitor.read(), /3\.5/);
  await visitor.page.fill("#text", `${slow}\n`.repeat(100));
  await visitor.press("Stop");
  assert.match(await visitor.read("#status"), /Stopped/);
  await visitor.ask("mean(d8)");
  assert.match(await visitor.read(), /4\.5/);
});

test("a refusal, a crash and a flood are explained, and lose nothing", async (t) => {
  const visitor = await visit(t);
  await visitor.ask("median(d4200000)");
  assert.match(await visitor.read("#messages"), /limit/);
  await visitor.press("Try ten times harder");
  await visitor.answered();
  assert.match(await visitor.read(), /2100000/);

  const nested = `mean(d6)\n${"(".repeat(5000)}1${")".repeat(5000)}`;
  await visitor.ask(nested);
  assert.match(await visitor.read("#messages"), /deep/);
  assert.equal(await visitor.typed(), nested);

  await visitor.choose("Table");
  await visitor.ask("d50000");
  assert.match(await visitor.read("#status"), /only the start/);

  await visitor.page.workers().at(-1).evaluate(() => { self.openProgram = () => { throw new Error("broken"); }; });
  await visitor.ask("mean(d10)");
  assert.match(await visitor.read("#messages"), /broken.*your text is kept/);
  await visitor.ask("mean(d12)");
  assert.match(await visitor.read(), /6\.5/);
});

test("each recipe is answered, and leaves the draft alone", async (t) => {
  const visitor = await visit(t);
  await visitor.ask("Mine: d3");
  await visitor.page.getByText("Recipes by game").click();
  for (const day of ["Cards", "Dice"]) {
    await visitor.choose(day);
    const games = [...read(`days/${day.toLowerCase()}/docs/recipes.md`).matchAll(/^\*\*(.+?)\.\*\*/gm)];
    assert.ok(games.length > 5);
    for (const [, game] of games) {
      await visitor.press(game);
      await visitor.sees(new RegExp(`^# ${game}`));
      assert.equal(await visitor.page.locator("#messages .error").count(), 0, game);
      assert.match(await visitor.read(), /\d/, game);
    }
  }
  await visitor.press("Back to my draft");
  await visitor.choose("Dice");
  assert.equal(await visitor.typed(), "Mine: d3");
});

test("the guide is that of the chosen language", async (t) => {
  const visitor = await visit(t);
  assert.match(await visitor.read("#guide"), /kh3/);
  await visitor.choose("Cards");
  assert.doesNotMatch(await visitor.read("#guide"), /kh3/);
  await visitor.page.locator("summary", { hasText: /^Decklists$/ }).click();
  assert.match(await visitor.read("#guide"), /draw until aces[^]*Moxfield/);
});

test("a decklist is pasted or dropped, and goes into the link", async (t) => {
  const visitor = await visit(t);
  await visitor.choose("Cards");
  await visitor.page.locator("#deck summary").click();
  await visitor.page.fill("#list", decklist);
  await visitor.sees(/deck from "list.txt"/);
  assert.match(await visitor.read(), /Cinder Dart/);
  await visitor.ask('deck from "list.txt"\ndraw 1: Élan == 1');
  assert.match(await visitor.read(), /5\.00%/);

  const bytes = [...Buffer.from(`\uFEFF${decklist.replace("4 C", "2 C").replace("2 É", "4 É")}`, "utf16le")];
  const dataTransfer = await visitor.page.evaluateHandle((own) => {
    const files = new DataTransfer();
    files.items.add(new File([new Uint8Array(own)], "mine.txt"));
    return files;
  }, bytes);
  await visitor.page.dispatchEvent("body", "drop", { dataTransfer });
  await visitor.page.getByText("10.00% (1/10)").waitFor();

  const buffer = Buffer.from("40 Élan", "latin1");
  await visitor.page.setInputFiles("#list-file", { name: "old.txt", mimeType: "text/plain", buffer });
  await visitor.page.getByText("old.txt is not UTF-8").waitFor();

  await visitor.choose("Text", "At least");
  const stranger = await visit(t);
  await stranger.open(await visitor.copyLink());
  assert.equal(await stranger.read("pre.text"), await visitor.read("pre.text"));
  assert.ok(await stranger.page.getByRole("radio", { name: "At least" }).isChecked());
});

test("a reload loses nothing, and a link does not replace the draft", async (t) => {
  const visitor = await visit(t);
  await visitor.ask("Mine: d3");
  await visitor.choose("Table");
  await visitor.reload();
  assert.equal(await visitor.typed(), "Mine: d3");
  assert.equal(await visitor.page.locator("#answers img").count(), 0);

  await visitor.open(linkTo({ day: "dice", dice: "Theirs: d5" }));
  assert.match(await visitor.read(), /Theirs/);
  await visitor.ask("Changed: d7");
  await visitor.reload();
  assert.equal(await visitor.typed(), "Changed: d7");
  await visitor.press("Back to my draft");
  await visitor.sees(/^Mine: d3$/);
  await visitor.page.goBack();
  await visitor.sees(/^Changed: d7$/);
  await visitor.press("Replace my draft");
  await visitor.open(address);
  assert.equal(await visitor.typed(), "Changed: d7");
});

test("undo never brings in another text, and two tabs keep each other's edits", async (t) => {
  const visitor = await visit(t);
  const { page } = visitor;
  await visitor.ask("Mine: d3");
  await page.keyboard.press("Control+A");
  await page.keyboard.press("Delete");
  await visitor.choose("Cards");
  const cards = await visitor.typed();
  await page.press("#text", "Control+Z");
  assert.equal(await visitor.typed(), cards);

  const other = await page.context().newPage();
  await other.goto(address);
  await other.getByRole("radio", { name: "Dice" }).check();
  await other.fill("#text", "Other: d9");
  await other.getByRole("rowheader", { name: "Other" }).waitFor();
  assert.equal(await visitor.typed(), cards);
  await visitor.choose("Dice");
  assert.equal(await visitor.typed(), "Other: d9");
});

test("a damaged link says so, and shows the draft", async (t) => {
  const visitor = await visit(t);
  await visitor.ask("Mine: d3");
  const whole = linkTo({ dice: "chance(d20 >= 15)" });
  const changed = whole.slice(0, -12) + (whole.at(-12) === "A" ? "B" : "A") + whole.slice(-11);
  const unsound = [{ dice: 5 }, { day: "constructor" }, { chances: "effort=1000" }, { dice: "d6\n".repeat(1e6) }];
  for (const link of [whole.slice(0, -2), changed, `${address}#%%`, ...unsound.map(linkTo)]) {
    await visitor.open(link);
    assert.match(await visitor.read("#notice"), /damaged/);
    assert.equal(await visitor.typed(), "Mine: d3");
  }
});

test("a hostile link stays text in every view", async (t) => {
  const visitor = await visit(t);
  const markup = "</text></pre></th><b id=evil>";
  const dice = `"${markup}": d2\nd{"${markup}", "b"}\n"${markup}": mean(d2)\n${markup}`;
  await visitor.open(linkTo({ day: "dice", dice, cards: 'deck from "list.txt"\nshow deck\ndraw 1: "<i"', list: `40 A ${markup}x` }));
  assert.match(await visitor.chart(), /&lt;b id=evil&gt;/);
  for (const day of ["Dice", "Cards"]) {
    for (const view of ["Table", "Summary", "Text", "Chart"]) {
      await visitor.choose(day, view);
      assert.ok((await visitor.read()).includes(markup), `${day} ${view}`);
      assert.equal(await visitor.page.locator("#evil").count(), 0);
    }
  }
});

test("the policy forbids fetching, in the page and in its worker", async (t) => {
  const { page } = await visit(t);
  for (const scope of [page, page.workers()[0]]) {
    // This address needs no network, so only the policy can refuse it.
    assert.equal(await scope.evaluate(() => fetch("data:,x").then(() => "fetched", () => "refused")), "refused");
  }
});

test("the chart and the answers are saved", async (t) => {
  const visitor = await visit(t);
  await visitor.ask("Épée: d2");
  assert.match(await visitor.save("Save chart"), /^<svg [^]*Épée[^]*<\/svg>\n$/);
  assert.match(await visitor.save("Save CSV"), /^\uFEFFlabel,outcome,[^]*"Épée",2,0\.5,1,2/);
  await visitor.ask("mean(d2)");
  await visitor.press("Save chart");
  await visitor.page.getByText("nothing to save").waitFor();
});

test("the keyboard reaches every control", async (t) => {
  const visitor = await visit(t);
  const { keyboard } = visitor.page;
  const focused = () => visitor.page.evaluate(() => document.activeElement.name || document.activeElement.id || document.activeElement.textContent);
  const tabTo = async (name) => {
    for (let tabs = 0; await focused() !== name; ++tabs) {
      assert.ok(tabs < 40, name);
      await keyboard.press("Tab");
    }
  };
  for (const [name, key] of [["day", "ArrowRight"], ["copy-link", "Enter"], ["Recipes by game", "Enter"], ["Dominion", "Enter"]]) {
    await tabTo(name);
    await keyboard.press(key);
  }
  await visitor.sees(/Dominion/);
  await tabTo("text");
  await keyboard.press("Control+A");
  await keyboard.type("draw 1: aces");
  for (const [name, key] of [["Decklist", "Enter"], ["list-file", "Shift"], ["view", "ArrowRight"], ["chances", "ArrowRight"]]) {
    await tabTo(name);
    await keyboard.press(key);
  }
  await visitor.answered();
  assert.match(await visitor.read(), /at least[^]*0\s+100%\s+1\s+7\.69%/);
  await tabTo("Save CSV");
  await Promise.all([visitor.page.waitForEvent("download"), keyboard.press("Enter")]);
});

test("a phone has no sideways scroll and a chart at full size, in both themes", async (t) => {
  const backgrounds = new Set();
  for (const colorScheme of ["light", "dark"]) {
    const visitor = await visit(t, { viewport: { width: 375, height: 700 }, colorScheme, hasTouch: true });
    assert.ok(await visitor.page.$eval("#answers img", (image) => image.width === image.naturalWidth));
    await visitor.page.$$eval("details", (all) => all.forEach((details) => { details.open = true; }));
    for (const choice of ["Table", "Summary", "Text", "Cards"]) {
      await visitor.choose(choice);
      assert.equal(await visitor.page.evaluate(() => document.documentElement.scrollWidth), 375, choice);
    }
    backgrounds.add(await visitor.page.evaluate(() => getComputedStyle(document.body).backgroundColor));
  }
  assert.equal(backgrounds.size, 2);
});
