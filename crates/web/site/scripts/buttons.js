// Lays out the app's controls as buttons, so that none moves or changes under a finger.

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

/** @type {(string | undefined)[]} The id of the control in each cell of the bar. */
let cells = [];
/** @type {string} The scene and the grid that `cells` was filled for. */
let cellsAreFor;
/** @type {string} */
let shownButtons;
/** @type {{button: HTMLElement, box: DOMRect, time: number} | undefined} */
let lastTap;

/**
 * Buttons are kept from one view to the next, so that the one with the focus keeps it.
 * @param {HTMLElement} row @param {Control[]} controls @returns {HTMLElement[]}
 */
function fillRow(row, controls) {
  for (const button of [...row.children]) {
    if (controls.some(control => control.id === button.dataset.control)) continue;
    if (button === document.activeElement) focusPicture();
    button.remove();
  }
  return controls.map((control, index) => {
    const button = [...row.children].find(child => child.dataset.control === control.id) ?? element("button");
    if (row.children[index] !== button) row.insertBefore(button, row.children[index] ?? null);
    button.dataset.control = control.id;
    if (control.on === null) button.removeAttribute("aria-pressed");
    else button.setAttribute("aria-pressed", control.on);
    button.title = control.key ?? "";
    setText(button, control.label);
    return button;
  });
}

/**
 * Gives the most used controls a cell each. A control keeps its cell for as long as it has one,
 * and the cell that was last tapped is given to no other.
 * @param {Control[]} controls @param {string} scene @returns {Control[]} Those that did not fit.
 */
function fillBar(controls, scene) {
  // Buttons that were placed for a larger window would add tracks of their own.
  byId("controls").classList.add("measuring");
  const grid = getComputedStyle(byId("bar"));
  const [rows, columns] = [grid.gridTemplateRows, grid.gridTemplateColumns].map(tracks => tracks.split(" ").length);
  byId("controls").classList.remove("measuring");
  // The last cell holds More.
  const room = rows * columns - 1;
  if (cellsAreFor !== `${scene} ${rows} ${columns}`) cells = Array(room).fill(undefined);
  cellsAreFor = `${scene} ${rows} ${columns}`;

  const ranked = [...controls].sort((a, b) => a.rank - b.rank).slice(0, room);
  const wanted = controls.filter(control => ranked.includes(control)).map(control => control.id);
  cells = cells.map(id => (wanted.includes(id) || id === lastTap?.button.dataset.control ? id : undefined));
  const newcomers = wanted.filter(id => !cells.includes(id));
  cells = cells.map(id => id ?? newcomers.shift());

  const placed = cells.flatMap(id => controls.filter(control => control.id === id));
  for (const button of fillRow(byId("controls"), placed)) {
    const cell = cells.indexOf(button.dataset.control);
    button.style.gridArea = `${Math.floor(cell / columns) + 1} / ${(cell % columns) + 1}`;
  }
  return controls.filter(control => !placed.includes(control));
}

/** If the button that was just tapped has gone, a second tap must not reach what is there now. */
function shieldLastTap() {
  const [shield, left] = [byId("shield"), lastTap?.time + DOUBLE_TAP_MS - performance.now()];
  if (!(left > 0) || lastTap.button.offsetParent) return;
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
  const spare = fillBar(controls, places.find(place => place.on).id);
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
