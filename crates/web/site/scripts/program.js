// The wasm module, which is compiled once for the page and its workers.

import { byId } from "./dom.js";
import { unpackLzma } from "./lzma.js";

/** @type {WebAssembly.Module} */
export let compiled;

/** Unpacks the module from the end of the page, and starts it. */
export async function loadProgram() {
  const packed = await fetch(byId("module").textContent);
  compiled = await WebAssembly.compile(unpackLzma(new Uint8Array(await packed.arrayBuffer())));
  await wasm_bindgen({ module_or_path: compiled });
}
