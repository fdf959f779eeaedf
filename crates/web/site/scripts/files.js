// Files in and out: dropping, picking, links, downloads and the list of what is stored.

import { browser } from "./browser.js";
import { byId, element, focusPicture, isServed } from "./dom.js";
import { names, read, remove } from "./storage.js";
import { failure, showReports } from "./view.js";

async function openFile(page, file) {
  try {
    const refusal = page.refusal(file.name, file.size);
    if (refusal) return JSON.parse(refusal);
    const bytes = new Uint8Array(await file.arrayBuffer());
    return JSON.parse(page.open_file(file.name, bytes));
  } catch (error) {
    return failure(`${file.name}: ${error.message}`);
  }
}

function listStored(open) {
  const row = name => {
    const item = element("li", ...[name, "Download", "Delete"].map(label => element("button", label)));
    const actions = {
      open: () => open(name),
      download: () => browser.download(name.split("/").pop(), read(name)),
      delete: ({ target }) => {
        if (!confirm(`${name}\nDelete this file for good?`)) return;
        remove(name);
        listStored(open);
        byId("stored").firstElementChild.focus();
      },
    };
    for (const button of item.querySelectorAll("button")) {
      button.onclick = actions[button.textContent.toLowerCase()] ?? actions.open;
      if (button.textContent !== name) button.ariaLabel = `${button.textContent} ${name}`;
    }
    return item;
  };
  const listed = names().filter(name => name !== "settings.txt");
  const list = byId("stored-files");
  if (list.dataset.names === listed.join("\n")) return;
  list.dataset.names = listed.join("\n");
  list.replaceChildren(...listed.map(row));
}

async function share(page) {
  const link = byId("link");
  link.value = new URL(page.link(), location.href);
  byId("shared").hidden = false;
  link.focus();
  link.select();
  // A page that is not served by https has no clipboard.
  const copied = await navigator.clipboard?.writeText(link.value).then(() => true, () => false);
  byId("copied").hidden = !copied;
}

// Gives what to call when the game has moved on.
export function offerFiles(page, changed) {
  const opened = reports => {
    showReports(reports);
    changed();
    scrollTo(0, 0);
    focusPicture();
  };
  const openFiles = async files => {
    // A ROM that comes with a tape is meant for it.
    const ordered = [...files].sort((a, b) => wasm_bindgen.is_rom(b.name) - wasm_bindgen.is_rom(a.name));
    const reports = [];
    for (const file of ordered) reports.push(await openFile(page, file));
    opened(reports);
  };
  const openStored = name => opened([JSON.parse(page.open_stored(name))]);
  const list = () => byId("stored").open && listStored(openStored);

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
  byId("share").onclick = () => share(page);
  byId("download").onclick = () => page.download();
  byId("stored").ontoggle = list;
  addEventListener("storage", list);
  return () => {
    byId("shared").hidden ||= !byId("link").value.endsWith(page.link());
    list();
  };
}
