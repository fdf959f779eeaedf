// Loads the rest of the page's wasm, which the game on the port does without: see bindgen/src/split.rs.

import { wordsFor } from "./dom.js";

const ADDRESS = new URL("../page_rest.wasm", import.meta.url);

let imports, loading;
let isLoaded = false;
let turns;

export function linkTheRestTo(exports) {
  imports = { page: exports };
}

export const hasTheRest = () => isLoaded;

async function fetchTheRest() {
  document.body.classList.add("loading");
  try {
    await WebAssembly.instantiate(await (await fetch(ADDRESS)).arrayBuffer(), imports);
    isLoaded = true;
  } catch (cause) {
    throw new Error(wordsFor("not-loaded"), { cause });
  } finally {
    const waiting = turns;
    loading = turns = undefined;
    document.body.classList.remove("loading");
    waiting.forEach(act => act());
  }
}

export async function loadTheRest() {
  if (isLoaded) return;
  turns ??= [];
  await (loading ??= fetchTheRest());
}

// What is typed while a scene loads is meant for that scene, so it waits.
export function inTurn(act) {
  if (turns) turns.push(act);
  else act();
}

// For wasm that needs the rest unforeseen. It cannot be suspended, so the page must stand still.
export function loadTheRestNow() {
  console.warn("The rest of the wasm was needed before it was asked for.", new Error().stack);
  const request = new XMLHttpRequest();
  request.open("GET", ADDRESS, false);
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  const bytes = Uint8Array.from(request.responseText, character => character.charCodeAt(0));
  new WebAssembly.Instance(new WebAssembly.Module(bytes), imports);
  isLoaded = true;
}
