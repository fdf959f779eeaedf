// The rules of the layout, over every scene and a range of sizes.

import assert from "node:assert/strict";
import { test } from "node:test";

import { UPRIGHT, linkTo, onA } from "./support/visitor.js";

const SIDES = [[320, 256], [400, 300], [479, 320], [480, 280], [568, 320], [640, 280], [640, 360], [844, 390], [700, 480], [1024, 768], [1280, 800], [2560, 1440]];
const SIZES = SIDES.flatMap(([long, short]) => [{ width: long, height: short }, { width: short, height: long }]);
const TOUCH = { ...UPRIGHT, deviceScaleFactor: 1 };

const SCENES = {
  async "the first question, with a game to carry on"(visitor) {
    await visitor.answers("Y", "F3", "E4");
    await visitor.uses("New game");
    await visitor.button("Yes").waitFor();
  },
  async "a long note, in a game from a link"(visitor) {
    await visitor.goTo(linkTo("seed: 7\nY F3 C4"));
    await visitor.sees("note", /1180/);
  },
  async "the emulator, with Inside and the keyboard"(visitor) {
    for (const control of ["Engine: port", "Keyboard", "Inside"]) await visitor.uses(control);
  },
  checkers: visitor => visitor.uses("Checkers"),
  async "a collection of checkers games"(visitor) {
    await visitor.drops("two.pdn", "1. 11-15 22-18 1-0\n\n1. 9-13 24-20 0-1\n");
    await visitor.page.getByText("Next record").waitFor({ state: "attached" });
  },
  async "a finished game of checkers from a link"(visitor) {
    await visitor.goTo(linkTo('[Black "Ann"]\n[White "Bob"]\n1. 11-15 22-18 1-0', "pdn"));
    await visitor.sees("prompt", /Ann/);
  },
  async "the ZX81, with lines to bring back"(visitor) {
    await visitor.uses("ZX81");
    await visitor.answers("10P1");
    await visitor.sees("screen", /^ *10.PRINT 1/);
    await visitor.drops("empty.bas", "10 NEW");
    await visitor.button("Load Draughts").waitFor();
  },
  "side by side": visitor => visitor.uses("Side by side"),
  help: visitor => visitor.uses("Help"),
};

// Runs in the page, and lists what breaks the rules.
function brokenRules() {
  const broken = [];
  const shown = selector => [...document.querySelectorAll(selector)].filter(part => part.checkVisibility());
  const box = part => part.getBoundingClientRect();
  const name = part => part.id || part.textContent;
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.5;
  for (const target of shown("button, .button, summary")) {
    if (Math.min(box(target).width, box(target).height) < 44) broken.push(`${name(target)} is too small`);
    if (target.scrollWidth > target.clientWidth || target.scrollHeight > target.clientHeight) broken.push(`${name(target)} is cut off`);
  }
  // The menu scrolls, and it and the panels lie over the picture.
  const parts = shown("#desk button:not(#menu *, .panel *), #words, #stage");
  for (const [index, part] of parts.entries()) {
    const { left, top, right, bottom } = box(part);
    if (left < 0 || top < 0 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5) broken.push(`${name(part)} is off the screen`);
    const others = [...parts.slice(index + 1), ...(part.id === "stage" ? [] : shown("#menu, .panel"))];
    for (const other of others) if (overlap(box(part), box(other))) broken.push(`${name(other)} covers ${name(part)}`);
  }
  const [picture, words] = shown("#picture, #words").map(box);
  if (Math.min(picture.width, picture.height) < 180) broken.push("the picture is too small");
  if (words.height < 54) broken.push("the status line is too small");
  const { lineHeight, paddingTop, height } = getComputedStyle(document.getElementById("words"));
  const lines = (parseFloat(height) - parseFloat(paddingTop)) / parseFloat(lineHeight);
  if (Math.abs(lines - Math.round(lines)) > 0.05) broken.push("the status line cuts through a line");
  if (document.documentElement.scrollWidth > document.documentElement.clientWidth) broken.push("the page scrolls sideways");
  return broken;
}

// Runs in the page. Gives where the picture and each button outside the menu are.
const positions = () => Object.fromEntries([...document.querySelectorAll("#picture, #places button, #choices button, #bar button")].filter(part => part.checkVisibility()).map(part => {
  const { x, y, width, height } = part.getBoundingClientRect();
  return [part.dataset.control ?? part.id, [x, y, width, height].join()];
}));

async function resize(page, size) {
  await page.setViewportSize(size);
  await page.evaluate(() => new Promise(resolve => requestAnimationFrame(() => requestAnimationFrame(resolve))));
}

for (const [scene, begin] of Object.entries(SCENES)) {
  test(`nothing is covered, cut off or too small in ${scene}`, onA(TOUCH, async ({ visit }) => {
    const visitor = await visit();
    const { page } = visitor;
    await begin(visitor);
    const offered = () => page.locator("#desk [data-control]:not(#choices *, .panel *)").allTextContents().then(labels => labels.sort());
    const [all, broken] = [await offered(), []];
    for (const size of SIZES) {
      await resize(page, size);
      assert.deepEqual(await offered(), all);
      for (const menu of ["closed", "open"]) {
        for (const rule of await page.evaluate(brokenRules)) broken.push(`${size.width}x${size.height}, menu ${menu}: ${rule}`);
        await page.locator("#more").dispatchEvent("click");
      }
    }
    assert.deepEqual(broken, []);
  }));

  test(`no tap moves the picture or leaves a hole in ${scene}`, onA(TOUCH, async ({ visit }) => {
    const visitor = await visit();
    const { page } = visitor;
    await begin(visitor);
    for (const size of [SIZES[0], { width: 360, height: 640 }, { width: 640, height: 360 }, { width: 1280, height: 800 }]) {
      await resize(page, size);
      for (const button of await page.locator("#choices button, #controls button").elementHandles()) {
        if (!(await button.isVisible())) continue;
        const before = await page.evaluate(positions);
        await button.tap();
        assert.equal((await page.evaluate(positions)).picture, before.picture);
        const boxes = await page.locator("#controls button").evaluateAll(all => all.map(part => part.getBoundingClientRect().toJSON()));
        boxes.slice(1).forEach(({ left, top }, index) => assert(top > boxes[index].top ? left === boxes[0].left : left - boxes[index].right < 10 && left > boxes[index].left));
      }
    }
  }));
}

test("the buttons are in the same places after a reload", onA(UPRIGHT, async ({ visit }) => {
  const visitor = await visit();
  for (const control of ["Engine: port", "Inside", "Checkers", "Two players", "Two players", "1980s game"]) await visitor.uses(control);
  await visitor.button("Yes").waitFor();
  const before = await visitor.page.evaluate(positions);
  await (await visitor.reload()).button("Yes").waitFor();
  assert.deepEqual(await visitor.page.evaluate(positions), before);
}));

test("the second tap of a double tap does not reach what was under the first", onA(UPRIGHT, async ({ visit }) => {
  const visitor = await visit(linkTo("seed: 7"));
  await visitor.button("More").tap();
  // Both taps are made in one step, so that a slow machine cannot part them.
  const tapTwice = button => {
    const { x, y } = button.getBoundingClientRect();
    button.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 }));
    return document.elementFromPoint(x + 20, y + 20).id;
  };
  assert.equal(await visitor.button("Zoom").evaluate(tapTwice), "shield");
  assert.equal(await visitor.button("Yes").evaluate(tapTwice), "shield");
}));

test("the first and the last of many errors can be scrolled to", onA(UPRIGHT, async ({ visit }) => {
  const visitor = await visit();
  await visitor.drops("bad.bas", Array.from({ length: 10 }, (_, line) => `${line + 1} GOTO\n`).join(""));
  await visitor.sees("report", /10 errors/);
  const report = await visitor.page.locator("#report").boundingBox();
  for (const line of await visitor.page.locator("#report-text > :is(:first-child, :last-child)").all()) {
    await line.scrollIntoViewIfNeeded();
    const { y, height } = await line.boundingBox();
    assert(y >= report.y && y + height <= report.y + report.height + 1);
  }
}));
