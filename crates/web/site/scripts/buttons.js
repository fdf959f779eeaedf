// Lays out the app's controls as buttons, and keeps a double tap from reaching a second one.

import { byId, element, focusPicture, setShown, setText } from "./dom.js";

/**
 * @typedef {object} Control
 * @property {string} id What to give to `Page.press`.
 * @property {string} label
 * @property {boolean | null} on For a switch, whether it is on.
 * @property {string | null} key The key that does the same.
 * @property {number} rank Those with the lowest ranks stay out of the menu.
 */

const DOUBLE_TAP_MS = 400;

/** @type {string} */
let shownButtons;
/** @type {{button: HTMLElement, box: DOMRect, time: number} | undefined} */
let lastTap;

/**
 * Buttons are kept from one view to the next, so that the one with the focus keeps it.
 * @param {HTMLElement} row @param {Control[]} controls
 */
function fillRow(row, controls) {
  for (const button of [...row.children]) {
    if (controls.some(control => control.id === button.dataset.control)) continue;
    if (button === document.activeElement) focusPicture();
    button.remove();
  }
  controls.forEach((control, index) => {
    const button = [...row.children].find(child => child.dataset.control === control.id) ?? element("button");
    if (row.children[index] !== button) row.insertBefore(button, row.children[index] ?? null);
    button.dataset.control = control.id;
    if (control.on === null) button.removeAttribute("aria-pressed");
    else button.setAttribute("aria-pressed", control.on);
    button.title = control.key ?? "";
    setText(button, control.label);
  });
}

/**
 * Gives the most used controls a cell each, in the app's own order.
 * @param {Control[]} controls @returns {Control[]} Those that did not fit.
 */
function fillBar(controls) {
  // Buttons that were placed for a larger window would add tracks of their own.
  byId("controls").classList.add("measuring");
  const grid = getComputedStyle(byId("bar"));
  const [rows, columns] = [grid.gridTemplateRows, grid.gridTemplateColumns].map(tracks => tracks.split(" ").length);
  byId("controls").classList.remove("measuring");
  // The last cell holds More.
  const ranked = [...controls].sort((a, b) => a.rank - b.rank).slice(0, rows * columns - 1);
  fillRow(byId("controls"), controls.filter(control => ranked.includes(control)));
  return controls.filter(control => !ranked.includes(control));
}

/** If the button that was just tapped has gone or moved, a second tap must not reach what is there now. */
function shieldLastTap() {
  const [shield, left] = [byId("shield"), lastTap?.time + DOUBLE_TAP_MS - performance.now()];
  if (!(left > 0)) return;
  const { x, y, width } = lastTap.button.getBoundingClientRect();
  if (width > 0 && x === lastTap.box.x && y === lastTap.box.y) return;
  for (const side of ["left", "top", "width", "height"]) shield.style[side] = `${lastTap.box[side]}px`;
  shield.hidden = false;
  setTimeout(() => (shield.hidden = true), left);
}

/** @param {import("./view.js").View} view */
export function showButtons({ places, choices, controls, help_control }) {
  // Measuring the bar makes the browser lay the page out, which is too slow for every frame.
  const wanted = JSON.stringify([places, choices, controls, help_control, byId("picture").width, byId("picture").height]);
  if (wanted === shownButtons) return;
  shownButtons = wanted;
  const hasTopRow = byId("places").offsetParent !== null;
  const top = [...places, help_control];
  const spare = fillBar(controls);
  fillRow(byId("places"), hasTopRow ? top : []);
  fillRow(byId("choices"), choices);
  fillRow(byId("menu-controls"), hasTopRow ? spare : [...top, ...spare]);
  byId("more").classList.toggle("unneeded", spare.length === 0);
  byId("help-close").dataset.control = help_control.id;
  shieldLastTap();
}

/** @param {boolean} isOpen */
export function showMenu(isOpen) {
  setShown(byId("menu"), isOpen);
  byId("more").setAttribute("aria-expanded", isOpen);
  shieldLastTap();
}

/** @param {(id: string) => void} press Uses a control, and shows what comes of it. */
export function listenToButtons(press) {
  byId("desk").addEventListener("click", ({ target: button, detail: clicks }) => {
    if (!button.matches("button")) return;
    // After a click the keys go to the game again. Someone who came by Tab stays where they are.
    if (clicks > 0) {
      lastTap = { button, box: button.getBoundingClientRect(), time: performance.now() };
      focusPicture();
    }
    const label = button.textContent;
    if (button.dataset.control) press(button.dataset.control);
    if (button.id === "to-about") {
      byId("about").focus({ preventScroll: true });
      byId("about").scrollIntoView();
    }
    // The menu stays open for a button such as "Level: easy", which goes through its values.
    if (button.id === "more") showMenu(byId("menu").hidden);
    else if (button.textContent === label) showMenu(false);
  });
  // The shield must not take the focus from the game.
  byId("shield").onmousedown = event => event.preventDefault();
}
