// Ties the app to the tab's history. Each entry holds a bookmark, so that a reload carries on, and
// Back from a link returns to the visitor's own game.

import { showReports } from "./view.js";

// Gives what to call when the game has moved on.
export function followAddress(page, changed) {
  let linked;
  const arrive = () => {
    const [bookmark, fragment] = [history.state, location.hash];
    const restored = bookmark ? [JSON.parse(page.restore(bookmark))] : [];
    const opened = JSON.parse(page.open_link(fragment));
    showReports([...restored, opened]);
    linked = opened.is_error ? null : page.link();
    changed();
  };
  arrive();
  addEventListener("popstate", arrive);
  return () => {
    const bookmark = page.bookmark();
    // The address keeps a link only for as long as that is the game on show.
    const address = location.pathname + location.search + (linked === page.link() ? location.hash : "");
    try {
      if (bookmark !== history.state) history.replaceState(bookmark, "", address);
    } catch {
      // Browsers limit how often this is done. The game itself is stored, and the next move mends it.
    }
  };
}
