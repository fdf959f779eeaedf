// Starts the app, and gives it a frame whenever the browser does, which a hidden tab never does.

import { followAddress } from "./address.js";
import { browser } from "./browser.js";
import { listenToButtons } from "./buttons.js";
import { runCheck } from "./check.js";
import { byId, focusPicture, setText } from "./dom.js";
import { offerFiles } from "./files.js";
import { listenToKeys } from "./keys.js";
import { listenToPointer } from "./pointer.js";
import { loadProgram } from "./program.js";
import { failure, showMessages, showView } from "./view.js";

const FOLLOW_MS = 500;

/**
 * Gives the canvas one pixel for each of the display's, so that nothing is scaled.
 * @param {HTMLCanvasElement} canvas @param {() => void} resized
 */
function fitCanvas(canvas, resized) {
  const observer = new ResizeObserver(([{ contentRect, devicePixelContentBoxSize }]) => {
    const [exact] = devicePixelContentBoxSize ?? [];
    // Safari does not give the exact size, and an emulated phone gives a wrong one.
    const pixels = (css, given) => (Math.abs(given - css * devicePixelRatio) <= 1 ? given : Math.round(css * devicePixelRatio));
    canvas.width = pixels(contentRect.width, exact?.inlineSize);
    canvas.height = pixels(contentRect.height, exact?.blockSize);
    resized();
  });
  try {
    observer.observe(canvas, { box: "device-pixel-content-box" });
  } catch {
    observer.observe(canvas);
  }
}

function run() {
  const page = new wasm_bindgen.Page(browser);
  const canvas = byId("picture");
  /** @type {(() => void)[]} What else to bring up to date when the app has changed. */
  const followers = [];
  let isStale = true;
  /** @type {string | undefined} */ let shown;
  /** @type {number | undefined} */ let lastFrame;
  /** @type {number | undefined} */ let following;

  const follow = () => {
    clearTimeout(following);
    following = undefined;
    followers.forEach(follower => follower());
  };
  const refresh = () => {
    const [view, before, prompt] = [page.view(), shown, byId("prompt").textContent];
    if (view === before) return;
    showView(JSON.parse((shown = view)));
    // The app's state can be large, so it is not copied for every character that a program prints.
    if (!before || prompt !== byId("prompt").textContent) follow();
    else following ??= setTimeout(follow, FOLLOW_MS);
  };
  const moved = () => (isStale = true);
  const changed = () => {
    [isStale, shown] = [true, undefined];
    refresh();
  };
  /** @param {number} now */
  const frame = now => {
    const hasMoved = page.tick((now - (lastFrame ?? now)) / 1000);
    if (hasMoved || isStale) refresh();
    if (isStale) page.paint();
    else if (hasMoved) page.repaint();
    [isStale, lastFrame] = [false, now];
    requestAnimationFrame(frame);
  };

  followers.push(followAddress(page, changed), offerFiles(page, changed));
  listenToKeys(page, changed);
  listenToPointer(page, changed, moved);
  listenToButtons(id => {
    showMessages([]);
    page.press(id);
    changed();
  });
  byId("check").onclick = () => runCheck(page);
  fitCanvas(canvas, () => {
    page.resize(canvas.width, canvas.height, devicePixelRatio);
    changed();
    page.paint();
  });
  const save = () => {
    page.save();
    changed();
  };
  // A deleted file may have made room for something that could not be stored.
  addEventListener("storage", ({ newValue }) => (newValue === null ? save() : follow()));
  // A phone may close a hidden tab with no further warning.
  addEventListener("visibilitychange", () => document.hidden && save());
  // In a frame, the focus is the outer page's until the visitor comes in.
  if (window === top) focusPicture();
  requestAnimationFrame(frame);
}

// Taken before anything has changed it. A page on disk cannot fetch itself.
const pageAsLoaded = `<!doctype html>\n${document.documentElement.outerHTML}`;
byId("download-page").onclick = () => browser.download("draughts.html", pageAsLoaded);
byId("report-close").onclick = () => showMessages([]);
addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) showMessages([failure("The page has stopped. Reload it to carry on from what was stored.")]);
});
loadProgram()
  .then(run)
  .catch(error => setText(byId("prompt"), `Draughts could not start. This file may be incomplete, or the browser too old. (${error.message})`))
  .finally(() => byId("desk").removeAttribute("aria-busy"));
