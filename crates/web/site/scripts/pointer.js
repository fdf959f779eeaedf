// Gives the app the mouse, or a finger, on the picture.

import { showMenu } from "./buttons.js";
import { byId } from "./dom.js";
import { showMessages } from "./view.js";

const WHEEL_LINE_PIXELS = 40;
const NOWHERE = [-1, -1];

/** @param {Page} page @param {() => void} changed @param {() => void} moved Asks only for a new picture. */
export function listenToPointer(page, changed, moved) {
  const canvas = byId("picture");
  /** @param {MouseEvent} event @returns {number[]} */
  const at = event => {
    const box = canvas.getBoundingClientRect();
    return [((event.clientX - box.left) * canvas.width) / box.width, ((event.clientY - box.top) * canvas.height) / box.height];
  };
  /** @type {number | undefined} The pointer that is down. */
  let down;
  /** @param {number[]} point */
  const lift = point => {
    down = undefined;
    page.pointer_up(...point);
    changed();
  };
  canvas.onpointerdown = event => {
    if (event.button !== 0) return;
    if (!byId("menu").hidden) return showMenu(false);
    // Two thumbs on the drawn keyboard overlap.
    if (down !== undefined) lift(NOWHERE);
    down = event.pointerId;
    canvas.setPointerCapture(down);
    showMessages([]);
    page.pointer_down(...at(event));
    changed();
  };
  canvas.onpointermove = event => {
    if (event.pointerId !== down) return;
    page.pointer_move(...at(event));
    moved();
  };
  canvas.addEventListener("pointerup", event => event.pointerId === down && lift(at(event)));
  canvas.addEventListener("pointercancel", event => event.pointerId === down && lift(NOWHERE));

  let turned = 0;
  /** @param {WheelEvent} event */
  const turn = event => {
    turned += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY / WHEEL_LINE_PIXELS : event.deltaY;
    const lines = Math.trunc(turned);
    if (lines === 0) return;
    turned -= lines;
    page.wheel(...at(event), lines);
    moved();
  };
  canvas.addEventListener("wheel", turn, { passive: true });
}
