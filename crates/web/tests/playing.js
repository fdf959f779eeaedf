// Each thing that there is to play, at a desk.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";

import { DESKTOP, IS_ON_DISK, ROOT, fixture, linkTo, onA } from "./support/visitor.js";

const CHARACTERS = ' ▘▝▀▖▌▞▛▒▒▒"£$:?()><=+-*/;,.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ';

// The last screen that the original ROM showed in a recorded game, as `draughts replay` prints it.
function recordedScreen(name) {
  const events = gunzipSync(fixture(`tests/games/${name}.jsonl.gz`)).toString().trim().split("\n");
  const cell = (code, column, row) => {
    if (code !== 0x80) return CHARACTERS[code & 0x3f];
    return row[column - 1] > 0x8a && row[column + 1] > 0x8a ? " " : "█";
  };
  return JSON.parse(events.at(-1)).screen.map(hex => [...Buffer.from(hex, "hex")].map(cell).join("").trimEnd()).join("\n");
}

test("all 24 recorded games reach their recorded last screens", onA(DESKTOP, async ({ visit }) => {
  const games = readdirSync(new URL("tests/games", ROOT)).filter(name => name.endsWith(".game"));
  assert.equal(games.length, 24);
  const visitor = await visit();
  for (const game of games) {
    await visitor.goTo(linkTo(fixture(`tests/games/${game}`).toString()));
    const expected = recordedScreen(game.replace(".game", ""));
    await visitor.sees("screen", new RegExp(`^${expected.replace(/[$?()+*.]/g, "\\$&")}$`));
  }
}));

test("a whole game is typed, and ends as it did on the original ROM", onA(DESKTOP, async ({ visit }) => {
  const [header, moves] = fixture("tests/games/original-01.game").toString().split("\n\n");
  const visitor = await visit(linkTo(header));
  await visitor.answers(...moves.match(/".*?"|\S+/g).map(answer => answer.replaceAll('"', "")));
  await visitor.sees("prompt", /You win/);
  assert.equal(await visitor.text("screen"), recordedScreen("original-01"));
}));

test("typing after a button goes to the game, and the move is named", onA(DESKTOP, async ({ visit }) => {
  const visitor = await visit();
  await visitor.button("Edition: original").press("Enter");
  await visitor.answers("Y", "F3", "E4");
  await visitor.sees("prompt", /The computer played [A-H]\d-[A-H]\d/);
  assert.match(await visitor.page.title(), /repaired/);
  await visitor.page.keyboard.press("Control+z");
  await visitor.sees("screen", /F▒X X X X/);
}));

test("the emulator runs the listing, with the Inside panel, and side by side", onA(DESKTOP, async ({ visit }) => {
  const visitor = await visit(linkTo("seed: 7\nY F3 E4"));
  const onThePort = await visitor.board();
  await visitor.uses("Engine: port");
  await visitor.uses("Inside");
  assert.equal(await visitor.board(), onThePort);
  assert.match(await visitor.page.title(), /emulator, built-in firmware/);
  await visitor.uses("Side by side");
  await visitor.sees("prompt", /all equal.*Your move/);
  assert.equal(await visitor.text("screen"), onThePort);
}));

test("checkers replies from a worker", onA(DESKTOP, async ({ visit, requests }) => {
  const visitor = await visit();
  await visitor.uses("Checkers");
  await visitor.answers("11-15");
  await visitor.sees("prompt", /Red played \d+-\d+/);
  assert.equal(visitor.page.workers().length, 1);
  assert(!requests.some(url => url.endsWith("endings.gzip")), "the endings wait until they can help");
}));

test("a search that fails says so, and can be tried again", onA(DESKTOP, async ({ visit }) => {
  const visitor = await visit();
  await visitor.page.evaluate(() => void Object.assign(window, { realWorker: Worker, Worker: undefined }));
  await visitor.uses("Checkers");
  await visitor.answers("11-15");
  await visitor.sees("status", /could not choose a move/);
  await visitor.page.evaluate(() => void (window.Worker = window.realWorker));
  await visitor.uses("Try again");
  await visitor.sees("prompt", /Red played/);
}));

// Only the endings can tell that this is won, since the win is too far off to search for.
const LONG_WIN = linkTo('[FEN "B:WK29,K32:BK1,K2,K3"]\n*', "pdn");

for (const [endings, response] of Object.entries({
  present: undefined,
  missing: { status: 404 },
  "from another build": { body: gzipSync(Buffer.alloc(5_000_000)) },
  "not a gzip file": { body: "<!doctype html>" },
})) {
  const skip = IS_ON_DISK && endings !== "missing" && "a page on disk fetches nothing";
  test(`checkers plays an ending when the endings are ${endings}`, { skip }, onA(DESKTOP, async ({ visit, profile, faults }) => {
    if (response) await profile.route("**/endings.gzip", route => route.fulfill(response));
    const visitor = await visit(LONG_WIN);
    await visitor.uses("Hint");
    const hint = await visitor.sees("prompt", /Hint: /);
    assert.equal(/wins? in/.test(hint), endings === "present", hint);
    if (/404/.test(faults[0])) faults.shift();
  }));
}

test("Check it yourself shows its progress, and then the verdict", onA(DESKTOP, async ({ visit }) => {
  const visitor = await visit();
  await visitor.uses("Check it yourself");
  await visitor.sees("verdict", /No difference so far: \d+ games?/);
  await visitor.answers("Y");
  await visitor.board();
  await visitor.sees("verdict", /^The port and the emulator agree: 21 games, \d{4} positions/, 10 * 60_000);
}));

test("on a ROM whose RND is wrong, the verdict says what differed and leads to the game", onA(DESKTOP, async ({ visit }) => {
  const [visitor, rom] = [await visit(), fixture("roms/builtin.rom")];
  // LD A,75 and LD B,8, in fp_rnd.
  rom[rom.indexOf(Buffer.of(0x3e, 75, 0x06, 8)) + 1] = 77;
  await visitor.drops("wrong.rom", rom);
  await visitor.sees("report", /now runs/);
  await visitor.uses("Check it yourself");
  await visitor.sees("verdict", /differ in game \d.*unknown ROM.*Event \d+, at line \d+, differs in: seed.*SEED +\d+ +\d+/is);
  await visitor.page.getByText("Open that game").click();
  await visitor.sees("note", /came from a link/);
}));
