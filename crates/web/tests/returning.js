// What comes back, by a reload, a link, a download or a later version, is what was on show.

import assert from "node:assert/strict";
import { test } from "node:test";

import { DESKTOP, IS_ON_DISK, fixture, linkTo, onA } from "./support/visitor.js";

const PROBLEM = '[Event "Second"]\n[Date "1901.02.03"]\n[Black "Ann"]\n[White "Bob"]\n[FEN "B:W18,27:B14,1"]\n\n1. 14x23x32 {Both men fall} 1-0\n';
const COLLECTION = `[Event "First"]\n\n1. 11-15 22-18 *\n\n${PROBLEM}`;

const onShow = visitor => visitor.page.locator("#prompt, #note, #screen, [data-control]").allTextContents().then(texts => texts.sort());

async function survivesReload(visitor) {
  const [shown, stored] = [await onShow(visitor), await visitor.stored()];
  await visitor.reload();
  assert.deepEqual([await onShow(visitor), await visitor.stored()], [shown, stored]);
}

test("a collection comes back at its record and ply, after a reload and on the next visit", onA(DESKTOP, async ({ visit }) => {
  const visitor = await visit();
  await visitor.drops("problems.pdn", COLLECTION);
  for (const control of ["Next record", "Forward", "Previous record"]) {
    await visitor.uses(control);
    await survivesReload(visitor);
  }
  await visitor.uses("Next record");
  const later = await visit();
  await later.uses("Checkers");
  await later.sees("prompt", /Record 2 of 2/);
  await later.answers("14x32");
  await later.sees("prompt", /You win.*Record 2 of 2: Second/);
  await later.uses("Back to the record");
  await later.sees("prompt", /Ply 0 of 1/);
}));

test("a record that is shared or downloaded keeps its names and comments, and is not played on", onA(DESKTOP, async ({ visit }) => {
  const visitor = await visit();
  await visitor.drops("problems.pdn", COLLECTION);
  await visitor.uses("Next record");
  const { content } = await visitor.downloads(() => visitor.uses("Download"));
  assert.equal(content.toString().trim(), PROBLEM.trim());
  const friend = await visit();
  await friend.pastes(await visitor.shares());
  await friend.sees("prompt", /Ann v Bob.*Ply 0/);
}));

test("a resigned game comes back resigned, and the next level does not rewrite it", onA(DESKTOP, async ({ visit }) => {
  const visitor = await visit();
  await visitor.uses("Checkers");
  await visitor.answers("11-15");
  await visitor.sees("prompt", /Red played/);
  await visitor.uses("Resign");
  const game = async () => (await visitor.stored()).find(text => text.startsWith("[Event"));
  const finished = await game();
  await visitor.uses("Level: medium");
  await survivesReload(visitor);
  await visitor.sees("prompt", /Black resigned/);
  assert.equal(await game(), finished);
  await visitor.uses("Stored in this browser");
  await visitor.sees("stored-files", /Checkers\n\d{4}-\d\d-\d\d \d\d:\d\d, \d moves?, as Black against the computer \(medium\), you lost/);
  const later = await visit();
  await later.uses("Checkers");
  assert.match(await later.page.title(), /hard/);
}));

test("a linked game stays marked as one, and leads back to the visitor's own", onA(DESKTOP, async ({ visit }) => {
  const visitor = await visit();
  await visitor.answers("Y", "F3", "E4");
  await visitor.goTo(linkTo("seed: 7\nY F7 E8"));
  for (const place of ["Checkers", "1980s game"]) await visitor.uses(place);
  await (await visitor.reload()).board();
  await visitor.answers("F1", "E2");
  await visitor.sees("note", /came from a link/);
  await (await visit()).sees("screen", /WAS TO E4/);
  await visitor.uses("Back to my own game");
  await visitor.sees("screen", /WAS TO E4/);
}));

test("a link that has lost its end is refused, and one that has gained a bracket opens", { skip: IS_ON_DISK && "it needs a server" }, onA(DESKTOP, async ({ visit }) => {
  const visitor = await visit(linkTo("seed: 7\nY\nF3 E4\nF1 E2\n"));
  const [board, { hash }] = [await visitor.board(), new URL(await visitor.shares())];
  await (await visit(hash.slice(0, hash.indexOf("F1")))).sees("report", /cut short/);
  assert.equal(await (await visit(`${hash}).`)).board(), board);
}));

test("all that version 0.1.0 stored, and its links, still open", onA(DESKTOP, async ({ visit }) => {
  const [earlier, released] = [await visit(), JSON.parse(fixture("crates/web/tests/released-storage.json"))];
  await earlier.page.evaluate(files => Object.assign(localStorage, files), released);
  const visitor = await visit();
  await visitor.sees("screen", /WAS TO E8/);
  await visitor.button("Look: crisp").waitFor();
  await visitor.uses("Checkers");
  await visitor.sees("prompt", /Red played 22-18/);
  await visitor.uses("ZX81");
  await visitor.uses("Full speed");
  await visitor.answers('J"UNSAVED"');
  await visitor.sees("screen", /0\/0/);
  await visitor.answers("K");
  await visitor.sees("screen", /10.PRINT/);
  await visitor.goTo("#game=edition%3A%20repaired%0Aseed%3A%2077%0A%0AY%0AF3%20E4%0AF1%20E2%0A");
  await visitor.sees("screen", /WAS TO E2/);
  await visitor.goTo("#pdn=%5BEvent%20%22ZX81%20Draughts%22%5D%0A%5BBlack%20%22Human%22%5D%0A%5BWhite%20%22Computer%20%28easy%29%22%5D%0A%0A1%2E%2011%2D15%2024%2D20%20%2A%0A");
  await visitor.sees("prompt", /Red played 24-20/);
  const games = files => Object.entries(files).filter(([name]) => name.includes("/games/")).sort();
  assert.deepEqual(games(await visitor.page.evaluate(() => ({ ...localStorage }))), games(released));
}));

test("all that d4da582 stored, its link and its entries in the history still open", onA(DESKTOP, async ({ visit }) => {
  const [visitor, released] = [await visit(), JSON.parse(fixture("crates/web/tests/released-storage-d4da582.json"))];
  const session = { record: [...Buffer.from("seed: 1\n")], is_on_emulator: false, saver: { kind: "Record", game: {}, earlier: [] } };
  const app = JSON.stringify([["Play", { session, shows_keyboard: false, shows_inside: false }]]);
  await visitor.sees("prompt", /first move/);
  await visitor.page.evaluate(([files, app]) => {
    Object.assign(localStorage, files);
    history.replaceState({ app }, "");
    dispatchEvent(new PopStateEvent("popstate"));
  }, [released, app]);
  await visitor.sees("screen", /WAS TO E8/);
  assert(await visitor.page.locator("#report").isHidden());
  await visitor.uses("Checkers");
  await visitor.sees("prompt", /Red played 23-19/);
  await visitor.uses("ZX81");
  await visitor.uses("Bring back my unsaved lines");
  await visitor.sees("screen", /10.PRINT 7/);
  await visitor.goTo("#game=~9559c1bc~edition%3A%20original%0Aseed%3A%2040321%0A%0AY%0AF7%20E8%0A");
  await visitor.sees("note", /came from a link/);
  await visitor.sees("screen", /WAS TO E8/);
  const stored = await visitor.page.evaluate(() => ({ ...localStorage }));
  for (const [name, content] of Object.entries(released)) assert.equal(stored[name], content);
}));
