// Nothing is lost: not to a reload, a second tab, a link or a full store.

import assert from "node:assert/strict";
import { test } from "node:test";

import { ADDRESS, DESKTOP, linkTo, onA } from "./support/visitor.js";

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

test("a shared link opens the same game", onA(DESKTOP, async ({ visit }) => {
  const [visitor, board] = await playsOwnGame(visit);
  await visitor.uses("Share link");
  const link = await visitor.page.inputValue("#link");
  assert(link.startsWith(`${ADDRESS}#game=`));
  await visitor.page.evaluate(() => localStorage.clear());
  assert.equal(await (await visit(new URL(link).hash)).board(), board);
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

  await visitor.page.getByText("Stored in this browser", { exact: true }).click();
  await visitor.uses("links/link.game");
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

test("with storage full, play goes on, and all is saved once there is room", onA(DESKTOP, async ({ visit }) => {
  const visitor = await visit();
  await visitor.page.evaluate(() => {
    for (let size = 1 << 24; size > 0; size >>= 1) {
      try {
        localStorage.ballast = (localStorage.ballast ?? "") + "x".repeat(size);
      } catch {}
    }
  });
  await visitor.answers("Y", "F3", "E4");
  await visitor.sees("note", /The game is not saved: .*storage is full/);
  await visitor.page.evaluate(() => localStorage.removeItem("ballast"));
  await visitor.answers("F1", "E2");
  assert.match((await visitor.stored()).join(), /F3 E4\nF1 E2/);
}));

test("lines typed into the ZX81 outlast a reload", onA(DESKTOP, async ({ visit }) => {
  const visitor = await visit();
  await visitor.uses("ZX81");
  await visitor.answers("10P6*7");
  await visitor.sees("screen", /10.PRINT 6\*7/);
  await visitor.reload();
  await visitor.uses("Full speed");
  await visitor.answers('J"UNSAVED"');
  await visitor.sees("screen", /0\/0/);
  await visitor.answers("R");
  await visitor.sees("screen", /^42\n/);
}));
