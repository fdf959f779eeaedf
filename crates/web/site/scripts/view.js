// Shows the app's view (src/view.rs) as HTML.

import { showButtons } from "./buttons.js";
import { byId, element, setShown, setText } from "./dom.js";

/**
 * @typedef {import("./buttons.js").Control} Control
 * @typedef {{heading?: string, text?: string, key?: [string, string]}} HelpLine
 * @typedef {object} View
 * @property {Control[]} places
 * @property {Control[]} choices
 * @property {Control[]} controls
 * @property {Control} help_control
 * @property {HelpLine[] | null} help
 * @property {string} title
 * @property {string} prompt
 * @property {string} note
 * @property {string} screen
 * @property {string | null} cursor
 * @property {string | null} inside
 * @property {boolean} has_game
 * @typedef {{is_error: boolean, text: string, details: string[], readings: [string, string][]}} Message
 */

// A screen that is still being printed is not worth reading out.
const SETTLING_MS = 400;

/** @type {number} */ let settling;
/** @type {string} */ let shownHelp;

/** Row by row, so that only the rows which have changed are announced. @param {string} text */
function showScreen(text) {
  const screen = byId("screen");
  if (screen.textContent === text) return;
  screen.ariaBusy = true;
  const rows = text.match(/.*\n|.+/g) ?? [];
  while (screen.children.length > rows.length) screen.lastChild.remove();
  rows.forEach((row, index) => setText(screen.children[index] ?? screen.appendChild(element("span")), row));
  clearTimeout(settling);
  settling = setTimeout(() => (screen.ariaBusy = false), SETTLING_MS);
}

/** @param {HelpLine} line @returns {HTMLElement} */
function helpLine({ heading, text, key }) {
  if (heading) return element("h2", heading);
  if (text) return element("p", text);
  return Object.assign(element("p", element("b", key[0]), element("span", key[1])), { className: "key" });
}

/** @param {HelpLine[] | null} lines */
function showHelp(lines) {
  if (shownHelp === JSON.stringify(lines)) return;
  shownHelp = JSON.stringify(lines);
  setShown(byId("help"), lines !== null);
  byId("help-text").replaceChildren(...(lines ?? []).map(helpLine));
  byId("help-text").scrollTop = 0;
  // So that the arrows and Space scroll it.
  if (lines) byId("help-text").focus({ preventScroll: true });
}

/** @param {View} view */
export function showView(view) {
  document.title = view.title;
  showHelp(view.help);
  showButtons(view);
  if (byId("prompt").textContent !== view.prompt) byId("words").scrollTop = 0;
  for (const id of ["prompt", "note", "cursor", "inside"]) setText(byId(id), view[id] ?? "");
  showScreen(view.screen);
  byId("share").disabled = byId("download").disabled = !view.has_game;
}

/**
 * A row with a `^` points at nothing once the row above has wrapped, so the character itself is marked.
 * @param {string} detail @returns {HTMLElement}
 */
function detailBlock(detail) {
  const [, message, source, indent] = detail.match(/^(.*\n)(.*)\n( *)\^$/s) ?? [];
  if (!message) return element("pre", detail);
  const after = [...source];
  const before = after.splice(0, indent.length).join("");
  return element("pre", message, before, element("mark", after.shift() ?? " "), after.join(""));
}

/** @param {[string, string]} reading @returns {HTMLElement} */
const readingButton = ([label, dialect]) => Object.assign(element("button", label), { value: dialect });

/** Says what came of opening something, over the picture. @param {Message[]} messages */
export function showMessages(messages) {
  const lines = messages.flatMap(({ text, details, readings }) => [element("p", text), ...details.map(detailBlock), ...readings.map(readingButton)]);
  setShown(byId("report"), lines.length > 0);
  byId("report").classList.toggle("error", messages.some(message => message.is_error));
  byId("report-text").replaceChildren(...lines);
  if (lines.length > 0) byId("report-text").scrollTop = 0;
}

/** @param {string} text @returns {Message} */
export const note = text => ({ is_error: false, text, details: [], readings: [] });

/** @param {string} text @returns {Message} */
export const failure = text => ({ ...note(text), is_error: true });
