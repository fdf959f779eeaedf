// The page as a file: its size, its copy of itself, its policy and its words.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { ADDRESS, DESKTOP, IS_ON_DISK, PAGE, UPRIGHT, fixture, onA } from "./support/visitor.js";

test("the page is at most 1,200 KB gzipped", () => {
  const { length } = gzipSync(readFileSync(PAGE));
  console.log(`# ${length} bytes`);
  assert(length <= 1_200_000, `${length} bytes`);
});

test("the page gives exact copies of itself, the listing and the tape", onA(DESKTOP, async ({ visit }) => {
  const visitor = await visit();
  await visitor.answers("Y", "F3", "E4");
  for (const [label, file] of [["This page", PAGE], ["The listing", "listings/draughts.bas"], ["The tape", "listings/draughts.p"]]) {
    const { content } = await visitor.downloads(() => visitor.page.locator(".row").getByText(label).click());
    assert(content.equals(fixture(file)), label);
  }
}));

test("the page holds the licence notices, whole", onA(DESKTOP, async ({ visit }) => {
  const { page } = await visit();
  await page.locator("summary", { hasText: "Licences" }).click();
  assert(await page.locator("#licences").isVisible());
  assert.equal(await page.textContent("#licences"), fixture("licences/NOTICES.txt").toString());
}));

test("the page says that it is loading before the program has come, and says so if it is cut short", { skip: IS_ON_DISK && "it needs a server" }, onA(DESKTOP, async ({ profile, faults }) => {
  const [page, whole] = [await profile.newPage(), readFileSync(PAGE, "utf8")];
  assert.match(whole.slice(0, 16_000), /Loading Draughts/);
  await page.route(ADDRESS, route => route.fulfill({ contentType: "text/html", body: whole.slice(0, -100_000) }));
  await page.goto(ADDRESS);
  await page.getByText("This file may be incomplete").waitFor();
  faults.length = 0;
}));

test("the policy names no other host, and allows no script but the page's own", onA(DESKTOP, async ({ visit, faults }) => {
  const { page } = await visit();
  const policy = await page.getAttribute("meta[http-equiv]", "content");
  const sources = new Set(policy.split(";").flatMap(rule => rule.trim().split(" ").slice(1)).filter(source => !source.startsWith("'sha256-")));
  assert.deepEqual([...sources].sort(), ["'none'", "'self'", "'wasm-unsafe-eval'", "blob:", "data:"]);
  await assert.rejects(page.addScriptTag({ content: "document.title = 'changed'" }), /Content Security Policy/);
  faults.length = 0;
}));

test("in a frame, the page leaves the focus where it is", { skip: IS_ON_DISK && "it needs a server" }, onA(DESKTOP, async ({ profile }) => {
  const page = await profile.newPage();
  await page.route("**/outer.html", route => route.fulfill({ contentType: "text/html", body: '<link rel=icon href=data:,><input autofocus><iframe src="./"></iframe>' }));
  await page.goto(`${ADDRESS}outer.html`);
  await page.frameLocator("iframe").getByRole("button", { name: "Yes" }).waitFor();
  assert.equal(await page.evaluate(() => document.activeElement.tagName), "INPUT");
}));

test("no help speaks of a key or a command that is not here", onA(DESKTOP, async ({ visit }) => {
  const visitor = await visit();
  for (const [place, heading] of [["1980s game", /1980s/], ["Checkers", /standard rules/], ["ZX81", /A ZX81/], ["Side by side", /side by side/]]) {
    await visitor.uses(place);
    await visitor.uses("Help");
    assert.doesNotMatch(await visitor.sees("help", heading), /Tab|quit|Ctrl-[^YZ]|F[14-9]|`|--/);
    await visitor.page.keyboard.press("Escape");
  }
}));
