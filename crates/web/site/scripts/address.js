// Ties the app to the tab's history. Each entry holds the app's state, which names stored files, so
// that a reload carries on, and Back from a link returns to the game before it as that is now.

import { showMessages } from "./view.js";

const RETRY_MS = 1000;

/**
 * @param {Page} page @param {() => void} changed
 * @returns {() => void} What to call when the app has changed.
 */
export function followAddress(page, changed) {
  /** @type {string | undefined} The game that the address led to, as `Page.link` writes it. */
  let linked;
  /** @type {number} */ let retry;

  const arrive = () => {
    const state = history.state?.app;
    const messages = JSON.parse((state && page.restore(state)) ?? page.open_link(location.hash));
    showMessages(messages);
    if (!state) scrollTo(0, 0);
    linked = messages.some(message => message.is_error) ? undefined : page.link();
    changed();
  };
  const remember = () => {
    const app = page.state();
    // The address keeps a link only for as long as that is the game on show.
    const address = location.hash && linked !== page.link() ? location.href.split("#")[0] : location.href;
    const isKept = () => history.state?.app === app && location.href === address;
    try {
      if (!isKept()) history.replaceState({ app }, "", address);
    } catch {
      // Browsers limit how often this is done. Some throw, and others ignore the call.
    }
    clearTimeout(retry);
    if (!isKept()) retry = setTimeout(remember, RETRY_MS);
  };
  arrive();
  addEventListener("popstate", arrive);
  return remember;
}
