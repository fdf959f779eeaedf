// Nothing is lost: not to a reload, a second tab, a link or a full store.

import assert from "node:assert/strict";
import { test } from "node:test";

import { ADDRESS, DESKTOP, IS_ON_DISK, linkTo, onA } from "./support/visitor.js";

async function playsOwnGame(visit) {
  const visitor = await visit();
  await visitor.answers("Y", "F3", "E4");
  return [visitor, await visitor.sees("screen", /WAS TO E4/).then(() => visitor.board())];
}

test("both games survive a reload, and go on in their own files", onA(DESKTOP, async ({ visit }) => {
  const [visitor, draughts] = await playsOwnGame(visit);
  await visitor.uses("Checkers");
  await (await visitor.reload()).sees("prompt", /Your move, as Black/);
  await visitor.answers("11-15");
  await visitor.sees("prompt", /Red played/);
  const checkers = await visitor.text("screen");

  await visitor.reload();
  assert.equal(await visitor.text("screen"), checkers);
  await visitor.uses("1980s game");
  assert.equal(await visitor.board(), draughts);
  await visitor.answers("F1", "E2");
  assert.equal((await visitor.stored()).length, 2);

  const later = await visit();
  await later.sees("screen", /WAS TO E2/);
  await later.uses("Checkers");
  assert.equal(await later.text("screen"), checkers);
}));

test("two tabs that play on in one game each keep theirs", onA(DESKTOP, async ({ visit }) => {
  const [first] = await playsOwnGame(visit);
  const second = await visit();
  await second.board();
  await first.answers("F1", "E2");
  await second.page.waitForFunction(() => Object.values(localStorage).some(it => it.includes("F1 E2")));
  await second.answers("F7", "E8");
  const ends = (await second.stored()).map(record => record.trim().slice(-5));
  assert.deepEqual(ends.sort(), ["F1 E2", "F7 E8"]);
  await (await first.reload()).sees("screen", /WAS TO E2/);
  await (await second.reload()).sees("screen", /WAS TO E8/);
}));

test("what is shared opens the same game", onA(DESKTOP, async ({ visit }) => {
  const [visitor, board] = await playsOwnGame(visit);
  const shared = await visitor.shares();
  assert(shared.startsWith(IS_ON_DISK ? "edition: original" : `${ADDRESS}#game=`), shared);
  await visitor.page.evaluate(() => localStorage.clear());
  const friend = await visit(IS_ON_DISK ? "" : new URL(shared).hash);
  if (IS_ON_DISK) await friend.pastes(shared);
  assert.equal(await friend.board(), board);
}));

test("a link, even if it is played on, never replaces the visitor's own game", onA(DESKTOP, async ({ visit }) => {
  const [visitor, own] = await playsOwnGame(visit);
  await visitor.goTo(linkTo("seed: 7\nY F7 E8"));
  await (await visitor.reload()).sees("screen", /WAS TO E8/);
  await visitor.answers("F1", "E2");
  await (await visitor.reload()).sees("screen", /WAS TO E2/);
  assert.equal(await (await visit()).board(), own);
  await visitor.page.goBack();
  await visitor.sees("screen", /WAS TO E4/);

  await visitor.uses("Stored in this browser");
  await visitor.page.getByText("1980s game, from a link").click();
  await visitor.sees("screen", /WAS TO E2/);
}));

test("with storage refused, play goes on and the page says so", onA(DESKTOP, async ({ visit, profile }) => {
  await profile.addInitScript(() => Object.defineProperty(window, "localStorage", {
    get() {
      throw new DOMException("denied", "SecurityError");
    },
  }));
  const [visitor] = await playsOwnGame(visit);
  await visitor.sees("note", /The game is not saved: .*does not allow storage/);
}));

test("with storage full, the warning outlasts a reload, and goes once there is room", onA(DESKTOP, async ({ visit }) => {
  const visitor = await visit();
  await visitor.fillsStorage();
  await visitor.answers("Y", "F3", "E4");
  await visitor.sees("screen", /WAS TO E4/);
  await (await visitor.reload()).sees("note", /The game is not saved: .*storage is full/);
  await visitor.deletes("Tape BALLAST.p");
  await visitor.sees("note", /^$/);
  assert.match((await visitor.stored()).join(), /F3 E4/);
}));

async function typesALine(visitor) {
  await visitor.uses("ZX81");
  await visitor.answers("10P6*7");
  // On the top row, since the bottom row shows it before Enter has gone in.
  await visitor.sees("screen", /^ *10.PRINT 6\*7/);
}

test("with storage full, typed lines are not called saved, and no file replaces them unasked", onA(DESKTOP, async ({ visit }) => {
  const visitor = await visit();
  await visitor.fillsStorage();
  await typesALine(visitor);
  await (await visitor.reload()).sees("note", /lines that you typed are not saved/);
  await visitor.drops("other.bas", "10 PRINT 1");
  await visitor.sees("report", /other.bas was not opened/);
  await visitor.uses("Full speed");
  await visitor.downloads(() => visitor.answers('S"MINE"'));
  assert.doesNotMatch(await visitor.sees("note", /download/i), /Saved/);
}));

test("a typed line is stored at once, is back after a reload, and is offered to a new tab", onA(DESKTOP, async ({ visit }) => {
  const visitor = await visit();
  await typesALine(visitor);
  await visitor.page.waitForFunction(() => localStorage.length === 1);
  await (await visitor.reload()).answers("R");
  await visitor.sees("screen", /^42\n/);
  const later = await visit();
  await later.uses("ZX81");
  await later.uses("Bring back my unsaved lines");
  await later.answers("K");
  await later.sees("screen", /10.PRINT 6\*7/);
  assert.equal((await later.stored()).length, 1);
}));
