// "Check it yourself": compares the port with the listing in a worker, a step at a time.

import { Background } from "./background.js";
import { byId, setShown, setText } from "./dom.js";

/** @param {boolean} isRunning */
function showRunning(isRunning) {
  const [start, stop] = [byId("check"), byId("check-stop")];
  const hadFocus = [start, stop].includes(document.activeElement);
  start.disabled = byId("verdict").ariaBusy = isRunning;
  stop.disabled = byId("check-progress").hidden = !isRunning;
  if (hadFocus) (isRunning ? stop : start).focus({ preventScroll: true });
}

/** @param {{text: string, percent?: number, failure?: string}} progress */
function showProgress({ text, percent = 0, failure }) {
  byId("check-progress").value = percent / 100;
  setText(byId("verdict"), text);
  // The report of a difference has columns.
  byId("verdict").classList.toggle("columns", Boolean(failure));
  setShown(byId("failure"), Boolean(failure));
  byId("failure").href = failure ?? "";
}

/** @param {Page} page */
export async function runCheck(page) {
  const worker = new Background();
  let isRunning = true;
  const finish = () => {
    worker.stop();
    showRunning((isRunning = false));
  };
  byId("check-stop").onclick = () => {
    finish();
    byId("verdict").prepend("Stopped before the end. ");
  };
  showRunning(true);
  showProgress({ text: "" });
  try {
    const plan = page.plan_check();
    while (isRunning) {
      const progress = JSON.parse(await worker.call("check", plan));
      showProgress(progress);
      if (progress.is_over) finish();
      // A hidden tab is given no frames, so the check waits until it is looked at again.
      await new Promise(requestAnimationFrame);
    }
  } catch (error) {
    showProgress({ text: error.message });
    finish();
  }
}
