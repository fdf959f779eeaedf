// Makes HTML of the app's view (src/bin/page/view.rs), and of its reports.

import { byId, element, setText } from "./dom.js";

// A screen that is still being printed is not worth reading out.
const SETTLING_MS = 400;

let settling;
let shownHelp;

// Buttons are kept from one view to the next, so that the one in focus stays so.
function showButtons(row, controls) {
  for (const button of [...row.children]) {
    if (controls.some(control => control.id === button.dataset.control)) continue;
    if (button === document.activeElement) focusPicture();
    button.remove();
  }
  controls.forEach((control, index) => {
    const button = [...row.children].find(it => it.dataset.control === control.id) ?? element("button");
    if (row.children[index] !== button) row.insertBefore(button, row.children[index] ?? null);
    button.dataset.control = control.id;
    button.toggleAttribute("data-needs-the-rest", control.needs_the_rest);
    if (control.on === null) button.removeAttribute("aria-pressed");
    else button.setAttribute("aria-pressed", control.on);
    button.title = control.has_shortcut ? control.id : "";
    setText(button, control.label);
  });
}

// Row by row, so that only those which have changed are announced.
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

function helpLine({ heading, text, key }) {
  if (heading) return element("h2", heading);
  if (text) return element("p", text);
  return Object.assign(element("p", element("b", key[0]), element("span", key[1])), { className: "key" });
}

function showHelp(lines) {
  const help = byId("help");
  if (shownHelp === JSON.stringify(lines)) return;
  shownHelp = JSON.stringify(lines);
  if (help === document.activeElement) focusPicture();
  help.hidden = !lines;
  help.replaceChildren(...(lines ?? []).map(helpLine));
}

export function focusPicture() {
  byId("picture").focus({ preventScroll: true });
}

export function showView(view) {
  document.title = view.title;
  // On a phone, the button that opened a panel may have been scrolled to.
  if (view.is_crowded && !byId("desk").classList.contains("crowded")) scrollTo(0, 0);
  byId("desk").classList.toggle("crowded", view.is_crowded);
  showButtons(byId("places"), [...view.places, view.help_control]);
  showButtons(byId("choices"), view.choices);
  showButtons(byId("controls"), view.controls);
  showButtons(byId("view-controls"), view.view_controls);
  setText(byId("prompt"), view.prompt);
  setText(byId("note"), view.note);
  showScreen(view.screen);
  showHelp(view.help);
  byId("share").disabled = byId("download").disabled = !view.file;
}

export function showReports(reports) {
  const lines = ({ sentences, marked = [] }) => [
    ...sentences.map(sentence => element("p", sentence)),
    ...marked.map(error => element("pre", error)),
  ];
  const shown = reports.flatMap(lines);
  if (byId("report").contains(document.activeElement)) focusPicture();
  byId("report").hidden = shown.length === 0;
  byId("report").classList.toggle("error", reports.some(report => report.is_error));
  byId("report-text").replaceChildren(...shown);
}

export const failureOf = error => ({ is_error: true, sentences: [error.message] });

export function showFailure(error) {
  showReports([failureOf(error)]);
}
