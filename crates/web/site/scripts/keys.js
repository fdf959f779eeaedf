// Gives the app the keys that are not the browser's.

import { showMenu } from "./buttons.js";
import { byId, focusPicture } from "./dom.js";
import { showMessages } from "./view.js";

const MOVING_KEY = /^(Arrow|Page|Home$|End$)/;
const NOT_LATIN = /^[^\p{Script=Latin}\P{Letter}]$/u;

/**
 * A key's name in src/keys.rs, unless it belongs to the browser or to what has the focus.
 * @param {KeyboardEvent} event @returns {string | undefined}
 */
function nameOf(event) {
  const { code, ctrlKey, metaKey, altKey, shiftKey, target } = event;
  // As on the desktop, a key of a Russian or Greek layout types the Latin letter of its place.
  const key = NOT_LATIN.test(event.key) && code.startsWith("Key") ? code[3].toLowerCase() : event.key;
  const isCharacter = /^\S$/u.test(key);
  if (event.isComposing || target.matches("textarea")) return undefined;
  // AltGr, which Windows reports as Ctrl and Alt, types symbols. So does a Mac's Option key.
  const isSymbol = event.getModifierState("AltGraph") || (altKey && !ctrlKey && !metaKey && isCharacter && !/[a-z\d]/i.test(key));
  if (!isSymbol) {
    if (altKey) return undefined;
    if (ctrlKey || metaKey) return shiftKey ? undefined : `Control+${key.toLowerCase()}`;
  }
  const isOnPicture = target === byId("picture") || target === document.body;
  const isOnControl = target.matches("#desk button:not(.panel *)");
  return isCharacter || key === "Escape" || isOnPicture || (isOnControl && MOVING_KEY.test(key)) ? key : undefined;
}

/** Esc first closes what the page itself has opened. @param {EventTarget} target @returns {boolean} */
function closeSomething(target) {
  if (!byId("menu").hidden) showMenu(false);
  else if (!byId("report").hidden) showMessages([]);
  else if (byId("about").contains(target)) focusPicture();
  else return false;
  return true;
}

/** @param {Page} page @param {() => void} changed */
export function listenToKeys(page, changed) {
  addEventListener("keydown", event => {
    if (event.key === "Escape" && closeSomething(event.target)) return;
    if (event.key === "Shift" && !event.target.matches("textarea")) page.shift_down(event.code);
    const name = nameOf(event);
    if (!name || !wasm_bindgen.is_our_key(name)) return;
    event.preventDefault();
    // A held Enter would send empty answers, which cost men in the 1980s game.
    if (event.repeat && name === "Enter") return;
    showMessages([]);
    showMenu(false);
    // Otherwise the Enter that ends a move would press the last button again.
    focusPicture();
    page.key_down(name, event.code);
    changed();
  });
  addEventListener("keyup", event => page.key_up(event.code));
  addEventListener("blur", () => page.release_keys());
}
