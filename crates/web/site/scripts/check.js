// "Check it yourself": a campaign in a worker, a game at a time.

import { byId } from "./dom.js";
import { Helper } from "./helper.js";
import { loadTheRest } from "./rest.js";

const [start, stop, bar, verdict, failure] = ["check", "check-stop", "check-progress", "verdict", "failure"].map(byId);

// A hidden tab is given no frames, so this holds the campaign until it is looked at again.
const nextFrame = () => new Promise(requestAnimationFrame);

function showRunning(isRunning) {
  const hadFocus = [start, stop].includes(document.activeElement);
  start.hidden = isRunning;
  stop.hidden = bar.hidden = !isRunning;
  verdict.ariaBusy = isRunning;
  if (hadFocus) (isRunning ? stop : start).focus();
}

async function run(page) {
  const helper = new Helper();
  let isStopped = false;
  const finish = () => {
    isStopped = true;
    helper.stop();
    showRunning(false);
  };
  stop.onclick = finish;
  showRunning(true);
  bar.removeAttribute("value");
  verdict.textContent = "";
  failure.hidden = true;
  try {
    await loadTheRest();
    if (!isStopped) await helper.call("begin", page.plan_check());
    while (!isStopped) {
      const progress = JSON.parse(await helper.call("play"));
      Object.assign(bar, { max: progress.planned, value: progress.played });
      verdict.textContent = progress.text;
      if (progress.failure) Object.assign(failure, { href: progress.failure, hidden: false });
      if (progress.is_over) finish();
      await nextFrame();
    }
  } catch (error) {
    verdict.textContent = error.message;
    finish();
  }
}

export function offerCheck(page) {
  start.onclick = () => run(page);
}
