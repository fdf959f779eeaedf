// Gives the app its keys, its controls and the pointer.

import { is_our_key } from "../page.js";
import { byId } from "./dom.js";
import { hasTheRest, inTurn, loadTheRest } from "./rest.js";
import { focusPicture, showFailure, showReports } from "./view.js";

const WHEEL_LINE_PIXELS = 40;

const canvas = byId("picture");

// The key's name in src/bin/page/keys.rs, unless it is for the browser or for what has the focus.
function nameOf(event) {
  const { key, ctrlKey, metaKey, altKey, shiftKey, target } = event;
  if (event.isComposing || target.matches("input")) return undefined;
  // Windows reports AltGr, which types symbols, as Ctrl and Alt.
  if (!event.getModifierState("AltGraph")) {
    if (altKey) return undefined;
    if (ctrlKey || metaKey) return shiftKey ? undefined : `Control+${key.toLowerCase()}`;
  }
  const isTyping = /^\S$/u.test(key);
  return isTyping || key === "Escape" || target === canvas || target === document.body ? key : undefined;
}

function listenToKeys(page, changed) {
  addEventListener("keydown", event => {
    const name = nameOf(event);
    if (name === "Escape" && !byId("report").hidden) return showReports([]);
    if (!name || !is_our_key(name)) return;
    event.preventDefault();
    if (!event.repeat) showReports([]);
    // Or the Enter that ends an answer would press the last button again.
    if (name.length === 1) focusPicture();
    inTurn(() => {
      page.key_down(name, event.code);
      changed();
    });
  });
  addEventListener("keyup", event => inTurn(() => page.key_up(event.code)));
  addEventListener("blur", () => page.release_keys());
}

function listenToPointer(page, changed) {
  const at = event => {
    const box = canvas.getBoundingClientRect();
    return [((event.clientX - box.left) * canvas.width) / box.width, ((event.clientY - box.top) * canvas.height) / box.height];
  };
  let down;
  const lift = point => {
    down = undefined;
    page.pointer_up(...point);
    changed();
  };
  canvas.addEventListener("pointerdown", event => {
    if (event.button !== 0) return;
    // Two thumbs on the drawn keyboard overlap.
    if (down !== undefined) lift([-1, -1]);
    down = event.pointerId;
    canvas.setPointerCapture(down);
    showReports([]);
    page.pointer_down(...at(event));
    changed();
  });
  canvas.addEventListener("pointermove", event => {
    if (event.pointerId !== down) return;
    page.pointer_move(...at(event));
    changed();
  });
  canvas.addEventListener("pointerup", event => event.pointerId === down && lift(at(event)));
  canvas.addEventListener("pointercancel", event => event.pointerId === down && lift([-1, -1]));

  let turned = 0;
  const turn = event => {
    turned += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY / WHEEL_LINE_PIXELS : event.deltaY;
    const lines = Math.trunc(turned);
    if (lines === 0) return;
    turned -= lines;
    page.wheel(...at(event), lines);
    changed();
  };
  canvas.addEventListener("wheel", turn, { passive: true });
}

export function listen(page, changed) {
  listenToKeys(page, changed);
  listenToPointer(page, changed);
  byId("desk").addEventListener("click", event => {
    const { control, needsTheRest } = event.target.dataset;
    if (!control) return;
    showReports([]);
    // After a click the keys are the game's again. Someone who came by Tab stays where they are.
    if (event.detail > 0) focusPicture();
    if (needsTheRest !== undefined) loadTheRest().catch(showFailure);
    inTurn(() => {
      if (needsTheRest === undefined || hasTheRest()) page.press(control);
      changed();
    });
  });
  byId("more").onclick = () => {
    byId("about").focus({ preventScroll: true });
    byId("about").scrollIntoView();
  };
  byId("report-close").onclick = () => showReports([]);
}
