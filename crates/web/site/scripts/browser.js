// What the wasm asks of the browser: the other half of src/browser.rs.

import { byId, element, isServed } from "./dom.js";
import { Background } from "./background.js";
import { erase, get, names, put, storedFile } from "./storage.js";

const context = byId("picture").getContext("2d", { alpha: false });
const thinker = new Background();
const endingsAddress = isServed ? new URL("endings.gzip", location.href).href : undefined;
const touchOnly = matchMedia("(pointer: coarse) and (any-hover: none)");
/** @type {{ticket: number, done?: Promise<void>, reply?: string}} The last question that was asked. */
let latest = { ticket: 0 };

/** Each method is described, with its types, in src/browser.rs. */
export const browser = {
  names,
  get,
  put,
  erase,
  milliseconds: () => performance.now(),
  random: () => crypto.getRandomValues(new BigUint64Array(1))[0],
  isTouchOnly: () => touchOnly.matches,

  time(name) {
    const time = new Date(name === undefined ? Date.now() : storedFile(name)?.time);
    return isNaN(time) ? new Int16Array() : Int16Array.of(time.getFullYear(), time.getMonth() + 1, time.getDate(), time.getHours(), time.getMinutes());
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
      if (asked === latest) asked.reply = await thinker.call("answer", question, endingsAddress).catch(() => "");
    })();
    return asked.ticket;
  },

  reply: ticket => (ticket === latest.ticket ? latest.reply : undefined),
};
