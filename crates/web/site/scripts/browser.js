// What the wasm asks of the browser: the other half of src/browser.rs.

import { byId, element, isServed } from "./dom.js";
import { Background } from "./background.js";
import { names, read, write } from "./storage.js";
import { failure, showReports } from "./view.js";

const context = byId("picture").getContext("2d", { alpha: false });
const thinker = new Background();
const endingsAddress = isServed ? new URL("endings.gzip", location.href).href : undefined;
let latest = { ticket: 0 };

export const browser = {
  names,
  read,
  write,
  milliseconds: () => performance.now(),
  random: () => crypto.getRandomValues(new BigUint64Array(1))[0],

  today() {
    const now = new Date();
    return Int16Array.of(now.getFullYear(), now.getMonth() + 1, now.getDate());
  },

  download(name, content) {
    const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
    Object.assign(element("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },

  paint(pixels, width, part) {
    context.putImageData(new ImageData(pixels, width), 0, 0, ...part);
  },

  // Questions wait their turn here, so that one which is overtaken costs no search.
  ask(question) {
    const before = latest.done;
    const asked = { ticket: latest.ticket + 1 };
    latest = asked;
    asked.done = (async () => {
      await before;
      if (asked === latest) asked.reply = await thinker.call("answer", question, endingsAddress).catch(error => showReports([failure(error.message)]));
    })();
    return asked.ticket;
  },

  reply: ticket => (ticket === latest.ticket ? latest.reply : undefined),
};
