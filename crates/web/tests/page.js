// The page as a page: its weight, its keys and its words.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { ADDRESS, DESKTOP, onA } from "./support/visitor.js";

test("the 1980s game is playable after at most 500 KB compressed", onA(DESKTOP, async ({ visit, requests }) => {
  const visitor = await visit();
  await visitor.answers("Y", "F3", "E4");
  await visitor.sees("prompt", /The computer played/);
  for (const control of ["Zoom", "Keyboard", "Look: TV", "Help", "Undo", "Share link", "New game"]) await visitor.button(control).click();
  await visitor.sees("prompt", /first move/);
  const weigh = url => gzipSync(readFileSync(join(process.env.SITE, url.slice(ADDRESS.length) || "index.html"))).length;
  const bytes = requests.map(weigh).reduce((sum, size) => sum + size);
  console.log(`# ${bytes} bytes in ${requests.length} requests`);
  assert(bytes <= 500_000, `${bytes} bytes`);
}));

test("Tab reaches every control, shows where it is, and is never trapped", onA(DESKTOP, async ({ visit }) => {
  const { page } = await visit();
  await page.getByRole("button", { name: "Checkers" }).press("Enter");
  await page.getByRole("button", { name: "Resign" }).waitFor();
  const offered = await page.locator("button:visible:enabled").allTextContents();
  await page.getByRole("button", { name: "1980s game" }).focus();
  const reached = [];
  for (let press = 0; press < offered.length + 4; press++) {
    const [text, outline] = await page.evaluate(() => [document.activeElement.textContent, getComputedStyle(document.activeElement).outlineStyle]);
    if (outline === "solid") reached.push(text);
    await page.keyboard.press("Tab");
  }
  assert.deepEqual(offered.filter(label => !reached.includes(label)), []);
}));

test("the browser's shortcuts are left to it", onA(DESKTOP, async ({ visit }) => {
  const { page } = await visit();
  const isTaken = key => !document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { ...key, bubbles: true, cancelable: true }));
  const keys = [
    ...[..."ntwlrfpsdk+-"].flatMap(key => [{ key, ctrlKey: true }, { key, metaKey: true }]),
    ...["Tab", "F1", "F3", "F5", "F6", "F7", "F11", "F12"].map(key => ({ key })),
    { key: "ArrowLeft", altKey: true },
  ];
  for (const key of keys) assert(!(await page.evaluate(isTaken, key)), JSON.stringify(key));
  assert(await page.evaluate(isTaken, { key: "y" }));
}));

test("no help speaks of a key or a command that is not here", onA(DESKTOP, async ({ visit }) => {
  const visitor = await visit();
  for (const [place, heading] of [["1980s game", /1980s/], ["Checkers", /standard rules/], ["ZX81", /A ZX81/], ["Side by side", /side by side/]]) {
    await visitor.turnsTo(place);
    await visitor.button("Help").click();
    assert.doesNotMatch(await visitor.sees("help", heading), /Tab|quit|Ctrl-[^Z]|F[14-9]|`|--/);
    await visitor.page.keyboard.press("Escape");
  }
}));
