// Opens the page in Chromium, as a double click would, and does what a visitor does.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { after } from "node:test";
import { deflateSync } from "node:zlib";

const { chromium } = createRequire(import.meta.url)("playwright-core"); // only `require` looks in NODE_PATH

export const root = new URL("../../", import.meta.url);
export const address = new URL("build/web/tabletop.html", root).href;

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim(),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
});
after(() => browser.close());

/** A link, made apart from the page's own code. */
export const linkTo = (state) => `${address}#1-${deflateSync(JSON.stringify(state)).toString("base64url")}`;

/** Every visit fails its test if the page asks for anything but itself, or throws. */
export async function visit(test, options = {}) {
  const context = await browser.newContext({ offline: true, permissions: ["clipboard-read", "clipboard-write"], ...options });
  const faults = [];
  context.on("request", (request) => {
    if (!request.url().startsWith(address) && !/^(blob|data):/.test(request.url())) faults.push(request.url());
  });
  context.on("dialog", (dialog) => dialog.accept());
  context.on("weberror", (error) => faults.push(error.error()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  const visitor = new Visitor(await context.newPage());
  await visitor.open(address);
  return visitor;
}

class Visitor {
  constructor(page) {
    this.page = page;
  }

  answered() {
    return this.page.waitForSelector("#answers[aria-busy=false]");
  }

  async open(url) {
    await this.page.goto("about:blank");
    await this.page.goto(url);
    await this.answered();
  }

  async reload() {
    await this.page.reload();
    await this.answered();
  }

  async ask(text) {
    await this.page.fill("#text", text);
    await this.answered();
  }

  async choose(...names) {
    for (const name of names) await this.page.getByRole("radio", { name }).check();
    await this.answered();
  }

  press(name) {
    return this.page.getByRole("button", { name }).click();
  }

  /** Waits until the editor's text matches, and is answered. */
  async sees(pattern) {
    await this.page.waitForFunction((own) => own.test(document.querySelector("#text").value), pattern);
    await this.answered();
  }

  read(selector = "#answers") {
    return this.page.innerText(selector);
  }

  typed() {
    return this.page.inputValue("#text");
  }

  async chart() {
    return decodeURIComponent((await this.page.getAttribute("#answers img", "src")).split(",")[1]);
  }

  async save(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download", { timeout: 120_000 }), this.press(name)]);
    return readFileSync(await download.path(), "utf8");
  }

  async copyLink() {
    await this.press("Copy link");
    await this.page.getByText("Link copied").waitFor();
    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}
