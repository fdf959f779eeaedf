// Someone at the page, with plain verbs.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

import { serve } from "./server.js";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const UPRIGHT = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
export const SIDEWAYS = { ...UPRIGHT, viewport: { width: 640, height: 360 } };

export const ROOT = new URL("../../../../", import.meta.url);
export const fixture = path => readFileSync(new URL(path, ROOT));
export const linkTo = (text, kind = "game") => `#${kind}=${encodeURIComponent(text)}`;

const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

// The page alone in a folder, under another name.
function keepOnDisk(page) {
  const folder = mkdtempSync(join(tmpdir(), "draughts-"));
  const copy = join(folder, "an old game #1.htm");
  copyFileSync(page, copy);
  return { address: pathToFileURL(copy).href, close: () => rmSync(folder, { recursive: true }) };
}

export const PAGE = join(process.env.SITE, "index.html");
export const IS_ON_DISK = process.env.FROM === "disk";
const host = IS_ON_DISK ? keepOnDisk(PAGE) : await serve(process.env.SITE);
const browser = await chromium.launch({ executablePath: execSync("command -v chromium").toString().trim() });
export const ADDRESS = host.address;

export async function shutDown() {
  await browser.close();
  host.close();
}

// Wraps a test in a browser profile of its own. A script error or a request elsewhere fails it.
export const onA = (device, body) => async () => {
  const profile = await browser.newContext(device);
  const [faults, requests] = [[], []];
  profile.setDefaultTimeout(PATIENCE_MS);
  profile.on("weberror", error => faults.push(error.error().stack));
  profile.on("console", message => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
  profile.on("request", request => requests.push(request.url()));
  const visit = async (fragment = "") => new Visitor(await profile.newPage()).goTo(fragment);
  try {
    await body({ visit, profile, requests, faults });
    assert.deepEqual(faults, []);
    assert.deepEqual(requests.filter(url => !url.startsWith(ADDRESS) && !/^(blob|data):/.test(url)), []);
  } finally {
    await profile.close();
  }
};

class Visitor {
  constructor(page) {
    this.page = page;
  }

  async goTo(fragment) {
    await this.page.goto(ADDRESS + fragment);
    return this.#ready();
  }

  async reload() {
    await this.page.reload();
    return this.#ready();
  }

  async #ready() {
    await this.page.locator("#desk:not([aria-busy]) [data-control]").first().waitFor({ state: "attached" });
    return this;
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  // Clicks a button, which may be behind More.
  async uses(name) {
    const inMenu = this.page.locator("#menu[hidden]").getByText(name, { exact: true });
    if (await inMenu.count()) await this.button("More").click();
    await this.button(name).or(this.page.locator("summary").getByText(name, { exact: true })).click();
  }

  // Gives a link or, from disk, the record.
  async shares() {
    await this.uses(IS_ON_DISK ? "Share record" : "Share link");
    return this.page.inputValue("#link");
  }

  // Copies text from a field, and pastes it with the focus on the game.
  async pastes(text) {
    await this.page.bringToFront();
    await this.uses("Paste a listing or a game");
    await this.page.fill("#pasted", text);
    for (const key of ["Control+a", "Control+x", "Escape", "Control+v"]) await this.page.keyboard.press(key);
  }

  fillsStorage() {
    return this.page.evaluate(() => {
      const name = "zx81-draughts/tapes/BALLAST.p";
      for (let size = 1 << 24; size > 0; size >>= 1) {
        try {
          localStorage[name] = (localStorage[name] ?? "1 ") + "x".repeat(size);
        } catch {}
      }
    });
  }

  async deletes(title) {
    this.page.once("dialog", dialog => dialog.accept());
    await this.uses("Stored in this browser");
    await this.page.getByRole("button", { name: `Delete ${title}` }).click();
  }

  text(id) {
    return this.page.locator(`#${id}`).textContent();
  }

  // Waits until an element's text matches, and gives the text.
  async sees(id, pattern, timeout = PATIENCE_MS) {
    const matches = ([id, pattern]) => pattern.test(document.getElementById(id).textContent);
    await this.page.waitForFunction(matches, [id, pattern], { timeout }).catch(async () => assert.match(await this.text(id), pattern));
    return this.text(id);
  }

  // Waits for the 1980s game to want a move, and gives its screen.
  async board() {
    await this.sees("prompt", /Your move/);
    return this.text("screen");
  }

  async answers(...answers) {
    for (const answer of answers) await this.page.keyboard.type(`${answer}\n`);
  }

  async drops(name, content) {
    const carry = ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], name));
      return transfer;
    };
    const dataTransfer = await this.page.evaluateHandle(carry, [name, [...Buffer.from(content)]]);
    await this.page.dispatchEvent("#picture", "drop", { dataTransfer });
  }

  async picks(name, content) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.button("Open a file").click()]);
    await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
  }

  async downloads(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    return { name: download.suggestedFilename(), content: readFileSync(await download.path()) };
  }

  // The text of each file in storage.
  stored() {
    return this.page.evaluate(() => Object.values(localStorage).map(value => value.replace(/^\d+ /, "")));
  }

  // Taps a point, given in the canvas's own pixels.
  async taps({ x, y }) {
    const onPage = (canvas, [x, y]) => {
      const box = canvas.getBoundingClientRect();
      return [box.left + x / devicePixelRatio, box.top + y / devicePixelRatio];
    };
    await this.page.touchscreen.tap(...(await this.page.locator("#picture").evaluate(onPage, [x, y])));
  }
}
