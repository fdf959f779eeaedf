// Nothing is lost: not to a reload, a second tab, a link or a full store.

import assert from "node:assert/strict";
import { test } from "node:test";

import { ADDRESS, DESKTOP, IS_ON_DISK, fixture, linkTo, onA } from "./support/visitor.js";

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

test("Back and an older tab's reload show a game as it is stored, and it goes on in its one file", onA(DESKTOP, async ({ visit }) => {
  const [visitor] = await playsOwnGame(visit);
  const older = await visit();
  await older.board();
  await visitor.goTo(linkTo("seed: 7\nY F7 E8"));
  await visitor.sees("note", /stored apart/);
  assert.equal((await visitor.stored()).length, 2);
  await visitor.uses("Back to my own game");
  await visitor.board();
  await visitor.answers("F1", "E2");
  await visitor.sees("screen", /WAS TO E2/);
  await visitor.page.goBack();
  await (await visitor.reload()).sees("screen", /WAS TO E2/);
  await older.page.waitForFunction(() => Object.values(localStorage).some(text => text.includes("F1 E2")));
  await (await older.reload()).sees("screen", /WAS TO E2/);
  await older.answers("F5", "E6");
  await older.sees("screen", /WAS TO E6/);
  assert.equal((await older.stored()).length, 2);
  assert.doesNotMatch(await older.page.evaluate(() => history.state.app), /F3 E4/);
}));

test("a finished game is looked through and stays whole, and moves made side by side are saved", onA(DESKTOP, async ({ visit }) => {
  const [[visitor], won] = [await playsOwnGame(visit), fixture("tests/games/original-01.game").toString()];
  await visitor.drops("won.game", won);
  await visitor.sees("prompt", /You win/);
  for (let presses = 0; presses < 3; presses++) await visitor.page.keyboard.press("Control+z");
  await (await visitor.reload()).sees("note", /stays whole/);
  for (let presses = 0; presses < 3; presses++) await visitor.page.keyboard.press("Control+y");
  await visitor.sees("prompt", /You win/);
  assert((await visitor.stored()).includes(won));
  await visitor.uses("Stored in this browser");
  assert.match(await visitor.page.locator('#stored-files [aria-current="true"]').textContent(), /pasted or opened.*you won/s);

  for (const control of ["Back to my own game", "Side by side"]) await visitor.uses(control);
  await visitor.board();
  await visitor.answers("F1", "E2");
  await visitor.sees("screen", /WAS TO E2/);
  await (await visit()).sees("screen", /WAS TO E2/);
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
