// Files in and out: dropping, picking, pasting, links, downloads and the list of what is stored.

import { browser } from "./browser.js";
import { byId, element, focusPicture, isServed, setShown, setText } from "./dom.js";
import { erase, get } from "./storage.js";
import { failure, note, showMessages } from "./view.js";

/** @typedef {import("./view.js").Message} Message */

const LINK = /#(?:game|pdn)=\S*/;

/** @param {Page} page @param {File} file @returns {Promise<Message[]>} */
async function openFile(page, file) {
  try {
    return JSON.parse(page.refusal(file.name, file.size) ?? page.open_file(file.name, new Uint8Array(await file.arrayBuffer())));
  } catch (error) {
    return [failure(`${file.name}: ${error.message}`)];
  }
}

/** @param {{path: string, title: string, details: string}} file @param {() => void} open @returns {HTMLElement} */
function storedRow({ path, title, details }, open) {
  const button = (/** @type {string} */ label, /** @type {() => void} */ onclick) =>
    Object.assign(element("button", label), { ariaLabel: `${label} ${title}, ${details}`, onclick });
  return element(
    "li",
    Object.assign(element("button", element("b", title), `\n${details}`), { title: path, onclick: open }),
    button("Download", () => browser.download(path.split("/").pop(), get(path))),
    button("Delete", () => {
      if (!confirm(`${title}\n${details}\n\nDelete it for good?`)) return;
      erase(path);
      byId("stored").firstElementChild.focus();
    }),
  );
}

/** @param {Page} page @returns {string | undefined} An address on disk is of no use to anyone else. */
function textToShare(page) {
  return isServed ? page.link() && new URL(page.link(), location.href).href : page.record();
}

/** @param {Page} page */
async function share(page) {
  const link = byId("link");
  link.value = textToShare(page);
  setText(link.labels[0], isServed ? "This link opens the game." : "A page on disk has no link to give. Send this record, which can be pasted into any copy of the page.");
  byId("shared").hidden = false;
  link.focus();
  link.select();
  // A page that is served without https has no clipboard.
  const copied = await navigator.clipboard?.writeText(link.value).then(() => true, () => false);
  byId("copied").hidden = !copied;
}

/**
 * @param {Page} page @param {() => void} changed
 * @returns {() => void} What to call when the app has changed.
 */
export function offerFiles(page, changed) {
  /** Whether the paste box holds typing that has not been opened. */
  let hasDraft = false;
  /** @param {Message[]} messages */
  const opened = messages => {
    const refused = page.refused_listing();
    if (refused !== undefined && !hasDraft) {
      byId("pasted").value = refused;
      byId("pasted").closest("details").open = true;
      if (messages.some(message => message.details.length > 0)) messages.push(note('To mend it, see "Paste a listing or a game".'));
    }
    showMessages(messages);
    changed();
    scrollTo(0, 0);
    focusPicture();
  };
  /** @param {FileList} files */
  const openFiles = async files => {
    // A ROM that comes with a tape is meant for it.
    const ordered = [...files].sort((a, b) => wasm_bindgen.is_rom(b.name) - wasm_bindgen.is_rom(a.name));
    const [messages, shownAt] = [[], new Map()];
    for (const file of ordered) {
      // Only the last listing can still be asked about.
      for (const message of messages) message.readings = [];
      const news = await openFile(page, file);
      messages.push(...news);
      if (wasm_bindgen.is_rom(file.name) || news.some(message => message.is_error)) continue;
      const place = JSON.parse(page.view()).places.find(place => place.on).id;
      if (shownAt.has(place)) messages.push(note(`${file.name} has taken the place of ${shownAt.get(place)}. To see that one, open it by itself.`));
      shownAt.set(place, file.name);
    }
    opened(messages);
  };
  /** @param {string} text */
  const openText = text => {
    const [fragment] = text.match(LINK) ?? [];
    // A game of several lines may name a link in a comment.
    if (!fragment || text.trim().includes("\n")) {
      const messages = JSON.parse(page.open_text(text));
      if (!fragment || !messages.some(message => message.is_error)) return opened(messages);
    }
    showMessages([]);
    focusPicture();
    location.hash = fragment;
  };
  const markShown = () => {
    const shown = page.file();
    for (const button of byId("stored-files").querySelectorAll("[title]")) button.ariaCurrent = String(button.title === shown);
  };
  const listStored = () => {
    if (!byId("stored").open) return;
    const row = file => storedRow(file, () => opened(JSON.parse(page.open_stored(file.path))));
    byId("stored-files").replaceChildren(...JSON.parse(page.stored()).map(row));
    markShown();
  };

  byId("open").onclick = () => byId("file").click();
  byId("file").onchange = ({ target }) => openFiles(target.files).then(() => (target.value = ""));
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, event => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") openFiles(event.dataTransfer.files);
    });
  }
  addEventListener("paste", ({ clipboardData }) => {
    if (document.activeElement.matches("textarea")) return;
    const text = clipboardData.getData("text/plain");
    // A file manager gives a file's name as text too.
    if (clipboardData.files.length > 0 && !text.trim().includes("\n")) openFiles(clipboardData.files);
    else if (text.trim()) openText(text);
  });
  byId("pasted").oninput = ({ target }) => (hasDraft = target.value !== "");
  byId("open-pasted").onclick = () => {
    hasDraft = false;
    if (byId("pasted").value.trim()) openText(byId("pasted").value);
    else byId("pasted").focus();
  };
  byId("report-text").onclick = ({ target }) => target.matches("button") && opened(JSON.parse(page.open_refused_as(target.value)));
  setText(byId("share"), isServed ? "Share link" : "Share record");
  byId("share").onclick = () => share(page);
  byId("download").onclick = () => page.download();
  byId("download-listing").onclick = () => page.download_listing();
  byId("download-tape").onclick = () => page.download_tape();
  byId("stored").ontoggle = listStored;
  addEventListener("storage", listStored);
  return () => {
    markShown();
    // A text field turns CRLF into LF.
    if (!byId("shared").hidden) setShown(byId("shared"), byId("link").value === textToShare(page)?.replace(/\r\n?/g, "\n"));
  };
}
