// The page by keyboard, and for a screen reader.

import assert from "node:assert/strict";
import { test } from "node:test";

import { DESKTOP, fixture, linkTo, onA } from "./support/visitor.js";

const focused = page => page.evaluate(() => document.activeElement.id);
const keyDown = key => !document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { ...key, bubbles: true, cancelable: true }));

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
  const keys = [
    ...[..."ntwlrfpsdk+-"].flatMap(key => [{ key, ctrlKey: true }, { key, metaKey: true }]),
    ...["Tab", "F1", "F3", "F5", "F6", "F7", "F11", "F12"].map(key => ({ key })),
    ...["ArrowLeft", "d", "1"].map(key => ({ key, altKey: true })),
  ];
  for (const key of keys) assert(!(await page.evaluate(keyDown, key)), JSON.stringify(key));
  assert(await page.evaluate(keyDown, { key: "y" }));
}));

test("Cyrillic keys and symbols made with Option are typed", onA(DESKTOP, async ({ visit }) => {
  const visitor = await visit();
  await visitor.uses("ZX81");
  await visitor.sees("prompt", /K cursor/);
  for (const key of [{ key: "з", code: "KeyP" }, { key: "£", code: "Digit3", altKey: true }]) {
    await visitor.page.evaluate(keyDown, key);
    await visitor.page.evaluate(code => dispatchEvent(new KeyboardEvent("keyup", { code })), key.code);
  }
  await visitor.sees("screen", /PRINT £/);
}));

test("a program sees Shift alone", onA(DESKTOP, async ({ visit }) => {
  const visitor = await visit();
  await visitor.drops("shift.bas", fixture("tests/machine/cases/shift-alone.bas"));
  await visitor.sees("prompt", /Running/);
  await visitor.page.keyboard.down("Shift");
  await visitor.sees("screen", /65279/);
}));

test("a held Enter sends one answer", onA(DESKTOP, async ({ visit }) => {
  const visitor = await visit(linkTo("seed: 7\nY"));
  await visitor.board();
  await visitor.page.keyboard.type("F3");
  for (let repeat = 0; repeat < 5; repeat++) await visitor.page.keyboard.down("Enter");
  await visitor.sees("prompt", /Move from F3/);
}));

test("after Enter on a button, the arrows move the cursor, and its square is announced", onA(DESKTOP, async ({ visit }) => {
  const visitor = await visit();
  await visitor.button("Checkers").press("Enter");
  await visitor.page.keyboard.press("ArrowUp");
  const square = await visitor.sees("cursor", /\d/);
  await visitor.button("Hint").press("Enter");
  await visitor.page.keyboard.press("ArrowUp");
  assert.notEqual(await visitor.text("cursor"), square);
}));

test("the Inside panel is also given as text", onA(DESKTOP, async ({ visit }) => {
  const visitor = await visit(linkTo("seed: 7\nY F3 E4"));
  await visitor.uses("Inside");
  await visitor.sees("inside", /[Ll]ine \d{4}/);
}));

test("Down and Space scroll the help, and Esc leaves it and the link's field", onA({ viewport: { width: 640, height: 300 } }, async ({ visit }) => {
  const visitor = await visit();
  const { page } = visitor;
  await visitor.uses("Help");
  for (const key of ["ArrowDown", "PageDown", "Space"]) await page.keyboard.press(key);
  await page.waitForFunction(() => document.getElementById("help-text").scrollTop > 100);
  await page.keyboard.press("Escape");
  await visitor.answers("Y");
  await visitor.board();
  await page.locator("#share").click();
  assert.equal(await focused(page), "link");
  await page.keyboard.press("Escape");
  assert.equal(await focused(page), "picture");
}));
