// Files and links, in and out.

import assert from "node:assert/strict";
import { test } from "node:test";

import { DESKTOP, UPRIGHT, fixture, linkTo, onA } from "./support/visitor.js";

test("SAVE gives a tape, which runs when it is dropped", onA(DESKTOP, async ({ visit }) => {
  const visitor = await visit();
  await visitor.picks("hello.bas", '10 PRINT "HELLO"\n20 STOP\n30 SAVE "HI"\n40 PRINT "FROM TAPE"\n');
  await visitor.sees("screen", /^HELLO/);
  await visitor.uses("Full speed");
  const { name, content } = await visitor.downloads(() => visitor.answers("G30"));
  assert.equal(name, "HI.p");

  const other = await visit();
  await other.drops(name, content);
  await other.sees("screen", /^FROM TAPE/);
}));

test("a pasted listing runs, and someone who spells a keyword is told that they can paste", onA(DESKTOP, async ({ visit }) => {
  const visitor = await visit();
  await visitor.uses("ZX81");
  await visitor.page.keyboard.type("10 PRINT ");
  await visitor.sees("note", /press only P.*paste a whole listing into this page/);
  await visitor.pastes('10 PRINT "PASTED"');
  await visitor.sees("screen", /^PASTED/);
  await (await visitor.reload()).sees("note", /started again/);
  await visitor.pastes("20 PRINT 2");
  await visitor.sees("screen", /10.PRINT "PASTED"\s+20.PRINT 2/);
}));

test("a phone pastes into a field, and is told of no key, click or command", onA(UPRIGHT, async ({ visit }) => {
  const visitor = await visit();
  await visitor.uses("Paste a listing or a game");
  await visitor.page.fill("#pasted", "10 PRINT USR 5432");
  await visitor.uses("Open this text");
  await visitor.sees("note", /original ROM.*"Open a file"/);
  for (const place of ["1980s game", "Checkers", "ZX81", "Side by side"]) {
    await visitor.uses(place);
    await visitor.uses("Help");
    assert.doesNotMatch(await visitor.text("desk"), /click|Ctrl|Tab|`|--/i);
  }
}));

test("the desktop's record opens, and comes back with the new moves", onA(DESKTOP, async ({ visit }) => {
  const [visitor, record] = [await visit(), fixture("tests/screen/midgame.game").toString()];
  await visitor.drops("MIDGAME.game.txt", Buffer.from(`\ufeff${record}`, "utf16le"));
  await visitor.sees("screen", /LAST MOVE/);
  await visitor.answers("H1", "G2");
  const { name, content } = await visitor.downloads(() => visitor.uses("Download"));
  assert.deepEqual([name, content.toString()], ["draughts.game", `${record}H1 G2\n`]);
  await (await visitor.reload()).sees("screen", /WAS TO G2/);
  await (await visit()).sees("prompt", /first move/);
}));

test("the desktop's PDN opens, and comes back", onA(DESKTOP, async ({ visit }) => {
  const visitor = await visit();
  await visitor.drops("mine.pdn", fixture("tests/released/games/checkers-2.pdn"));
  await visitor.sees("prompt", /Your move, as Red/);
  const { name, content } = await visitor.downloads(() => visitor.uses("Download"));
  assert.equal(name, "checkers.pdn");
  assert.match(content.toString(), /\[FEN "W:WK10,29,30:B1,2,K23"\][^]*29-25[^]*23-27/);
}));

test("the visitor's ROM is kept until it is deleted", onA(DESKTOP, async ({ visit }) => {
  const [visitor, rom] = [await visit(), fixture("roms/builtin.rom")];
  rom[0x1e00 + 8 * 38] ^= 1;
  await visitor.drops("mine.rom", rom);
  await visitor.sees("report", /mine.rom is not a known ZX81 ROM/);
  const firmware = async () => {
    const later = await visit();
    await later.uses("Side by side");
    return later.page.title();
  };
  assert.match(await firmware(), /unknown ROM/);
  await visitor.uses("Side by side");
  await visitor.deletes("ROM");
  await visitor.page.waitForFunction(() => document.title.includes("built-in firmware"));
  assert.match(await firmware(), /built-in firmware/);
}));

test("a bad file or link gets the desktop's message, as text, and costs nothing", onA(DESKTOP, async ({ visit }) => {
  const visitor = await visit(linkTo("seed: 7\nY F3 E4"));
  const board = await visitor.board();
  for (const [name, content, message] of [
    ["<b>.game", "seed: <i>x</i>", /<b>.game: line 1: the seed must be .* not "<i>x<\/i>"/],
    ["typo.bas", "10 PRINT <img src=x>\n20 GOTO", /typo.bas has 2 errors.*typo.bas:1:/s],
    ["short.p", fixture("tests/machine/cases/saved-variable.p").subarray(0, 200), /short.p: /],
    ["short.rom", "ROM", /short.rom: .*8192/],
    ["empty.pdn", "", /empty.pdn/],
  ]) {
    await visitor.drops(name, content);
    await visitor.sees("report", message);
    assert.equal(await visitor.page.locator("#report :is(b, i, img)").count(), 0);
  }
  await visitor.drops("junk.rom", Buffer.alloc(8192, 0x76));
  assert.doesNotMatch(await visitor.sees("report", /Cannot start junk.rom/), /now runs|zx81.rom/);
  await visitor.picks("huge.game", Buffer.alloc(2 << 20, " "));
  await visitor.sees("report", /huge.game is larger than 1 MiB, the limit for a game record/);
  await visitor.goTo(linkTo("colour: <b>red</b>"));
  await visitor.sees("report", /line 1: unknown header `colour`/);
  await visitor.goTo("#game=seed%3A%207%0AY%0");
  await visitor.sees("report", /cut short/);
  assert.equal(await visitor.board(), board);
}));

test("a listing with a mistake is marked, and put in the paste box to be mended", onA(UPRIGHT, async ({ visit }) => {
  const [visitor, listing] = [await visit(), `10 PRINT ${"1+".repeat(40)}*2\n`];
  await visitor.drops("long.bas", listing);
  await visitor.sees("report", /line 10[^]*To mend it/);
  assert.equal(await visitor.page.textContent("#report mark"), "*");
  assert.equal(await visitor.page.inputValue("#pasted"), listing);
}));

test("a listing with two readings offers both", onA(DESKTOP, async ({ visit }) => {
  const screens = [];
  for (const choice of [0, 1]) {
    const visitor = await visit();
    await visitor.pastes('10 PRINT CODE "hello"');
    await visitor.page.locator("#report-text button").nth(choice).click();
    screens.push((await visitor.sees("screen", /^\d+\n/)).split("\n")[0]);
  }
  assert.deepEqual(screens.sort(), ["173", "45"]);
}));

test("of two listings dropped together, neither is passed over in silence", onA(DESKTOP, async ({ visit }) => {
  const visitor = await visit();
  const files = ["one", "two"].map(name => ({ name: `${name}.bas`, mimeType: "text/plain", buffer: Buffer.from(`10 PRINT "${name.toUpperCase()}"`) }));
  await visitor.page.setInputFiles("#file", files);
  await visitor.sees("report", /two.bas has taken the place of one.bas/);
  await visitor.sees("screen", /^TWO/);
}));

test("a link is followed out of a sentence, and the page scrolls up to its game", onA(UPRIGHT, async ({ visit }) => {
  const visitor = await visit();
  await visitor.uses("Paste a listing or a game");
  await visitor.page.fill("#pasted", `Look at this (https://example.org/${linkTo("seed: 7\nY F3 E4")}), it is good`);
  await visitor.uses("Open this text");
  await visitor.sees("screen", /WAS TO E4/);
  assert.equal(await visitor.page.evaluate(() => scrollY), 0);
}));
