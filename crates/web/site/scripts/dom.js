// Text reaches the page only as text nodes, so nothing in a file or a link can become markup.

/** Whether the page has an address that other people could open, and files beside it to fetch. */
export const isServed = /^https?:$/.test(location.protocol);

/** @param {string} id @returns {HTMLElement} */
export const byId = id => document.getElementById(id);

/** @param {string} tag @param {...(Node | string)} children @returns {HTMLElement} */
export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * Screen readers announce a live region whenever it is written, even with the same words.
 * @param {Node} node @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export function focusPicture() {
  byId("picture").focus({ preventScroll: true });
}

/**
 * Shows or hides a part of the page. If it is hidden with the focus in it, the game takes the focus.
 * @param {HTMLElement} part @param {boolean} isShown
 */
export function setShown(part, isShown) {
  if (!isShown && part.contains(document.activeElement)) focusPicture();
  part.hidden = !isShown;
}
