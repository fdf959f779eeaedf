// Starts the app, and gives it a frame whenever the browser does, which a hidden tab never does.

import load, { Page } from "../page.js";
import { followAddress } from "./address.js";
import { browser } from "./browser.js";
import { offerCheck } from "./check.js";
import { byId, wordsFor } from "./dom.js";
import { offerFiles } from "./files.js";
import { listen } from "./input.js";
import { linkTheRestTo } from "./rest.js";
import { focusPicture, showFailure, showView } from "./view.js";

// One pixel of the canvas for each of the display's, so that nothing is scaled.
function fitCanvas(canvas, resized) {
  const observer = new ResizeObserver(([{ contentRect, devicePixelContentBoxSize }]) => {
    const [exact] = devicePixelContentBoxSize ?? [];
    // Safari does not tell the exact size, and an emulated phone tells it wrongly.
    const pixels = (css, told) => (Math.abs(told - css * devicePixelRatio) <= 1 ? told : Math.round(css * devicePixelRatio));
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

async function run(exports) {
  linkTheRestTo(exports);
  const page = new Page(browser);
  const canvas = byId("picture");
  const followers = [];
  let isStale = true;
  let shown, lastFrame;

  const refresh = () => {
    const view = page.view();
    if (view !== shown) showView(JSON.parse((shown = view)));
    followers.forEach(follow => follow());
  };
  const changed = () => {
    isStale = true;
    refresh();
  };
  const frame = now => {
    const hasMoved = page.tick((now - (lastFrame ?? now)) / 1000);
    if (hasMoved || isStale) refresh();
    if (isStale) page.paint();
    else if (hasMoved) page.repaint();
    [isStale, lastFrame] = [false, now];
    requestAnimationFrame(frame);
  };

  followers.push(await followAddress(page, changed), offerFiles(page, changed));
  listen(page, changed);
  offerCheck(page);
  fitCanvas(canvas, () => {
    page.resize(canvas.width, canvas.height, devicePixelRatio);
    refresh();
    page.paint();
  });
  addEventListener("pagehide", () => page.close());
  focusPicture();
  requestAnimationFrame(frame);
}

addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) showFailure({ message: wordsFor("broken") });
});
load().then(run).catch(showFailure);
