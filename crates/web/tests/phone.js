// Whole games by touch, on the smallest phone that is promised, either way up.

import assert from "node:assert/strict";
import { test } from "node:test";

import { checkersBoard, draughtsBoard, keyboard } from "./support/eyes.js";
import { SIDEWAYS, UPRIGHT, linkTo, onA } from "./support/visitor.js";

const MOST_TURNS = 2000;
const nameOf = ([row, column]) => "ABCDEFGH"[row] + (column + 1);
const squareOf = name => ["ABCDEFGH".indexOf(name[0]), name[1] - 1];

// Any step or, failing that, any jump: a quick way to lose.
function aMoveOn(screen) {
  const rows = [...screen.matchAll(/[A-H]▒(.{8})▒/g)].map(([, row]) => row);
  const moves = reach => rows.flatMap((cells, row) => [...cells].flatMap((piece, column) => {
    const ways = { X: [-1], W: [-1, 1] }[piece]?.flatMap(down => [[down, -1], [down, 1]]) ?? [];
    const along = ([down, across], steps) => rows[row + steps * down]?.[column + steps * across];
    const isOpen = way => "█ ".includes(along(way, reach)) && (reach === 1 || "OK".includes(along(way, 1)));
    return ways.filter(isOpen).map(([down, across]) => [[row, column], [row + reach * down, column + reach * across]]);
  }));
  return [...moves(1), ...moves(2)][0];
}

async function assertFits(visitor, device) {
  const [page, spare, prompt] = await visitor.page.evaluate(() => {
    const canvas = document.getElementById("picture");
    return [document.documentElement.scrollWidth, canvas.width - canvas.getBoundingClientRect().width * devicePixelRatio, document.getElementById("prompt").getBoundingClientRect().bottom];
  });
  assert.equal(page, device.viewport.width, "no sideways scrolling");
  assert(Math.abs(spare) <= 1, "a pixel of the canvas to each of the screen's");
  assert(prompt <= device.viewport.height, "the prompt is in view");
}

for (const [way, device] of [["upright", UPRIGHT], ["sideways", SIDEWAYS]]) {
  test(`the 1980s game is played to its end by touch, ${way}`, onA(device, async ({ visit }) => {
    const visitor = await visit(linkTo("edition: repaired\nseed: 3"));
    await visitor.button("Yes").tap();
    await visitor.board();
    const board = await draughtsBoard(visitor);
    assert(board.cell / device.deviceScaleFactor >= 23, "the board is zoomed");
    let prompt;
    for (let turn = 0; turn < MOST_TURNS && !/win/.test((prompt = await visitor.text("prompt"))); turn++) {
      if (/jump again/.test(prompt)) await visitor.button("No, end my turn").tap();
      // A tap on a light square cuts the computer's pause short.
      else if (!/Your move/.test(prompt)) await visitor.taps(board.at(...squareOf("A1")));
      else {
        const [from, to] = aMoveOn(await visitor.text("screen"));
        await visitor.taps(board.at(...from));
        await visitor.sees("prompt", new RegExp(`Move from ${nameOf(from)} to .*${nameOf(to)}`));
        await visitor.taps(board.at(...to));
      }
    }
    assert.match(prompt, /computer wins/);
    await assertFits(visitor, device);
  }));

  test(`checkers is played to its end by touch, ${way}`, onA(device, async ({ visit }) => {
    const visitor = await visit();
    await visitor.uses("Checkers");
    const at = await checkersBoard(visitor);
    const ready = () => visitor.sees("prompt", /Your move|must capture|From|Jump on|wins?:|drawn/);
    let prompt;
    for (let turn = 0; turn < MOST_TURNS && !/wins?:|drawn/.test((prompt = await ready())); turn++) {
      const offered = prompt.match(/(?:capture, from|to) (\d+)/)?.[1];
      const rows = [...(await visitor.text("screen")).matchAll(/\|(.*)\|/g)];
      const cells = rows.flatMap(([, row]) => row.trim().split(/ +/));
      const mine = cells.flatMap((cell, index) => (/b/i.test(cell) ? [32 - index] : []));
      await visitor.taps(at(Number(offered ?? mine[turn % mine.length])));
    }
    assert.match(prompt, /wins?:|drawn/);
    await assertFits(visitor, device);
  }));

  test(`the drawn keyboard types, ${way}`, onA(device, async ({ visit }) => {
    const visitor = await visit();
    await visitor.uses("ZX81");
    await visitor.sees("prompt", /K cursor/);
    const at = await keyboard(visitor);
    for (const key of "P6^B7\n") await visitor.taps(at(key));
    await visitor.sees("screen", /^42\n/);
    await assertFits(visitor, device);
  }));
}
