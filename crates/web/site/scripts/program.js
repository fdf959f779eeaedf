// The wasm module, which is compiled once for the page and its workers.

import { byId } from "./dom.js";

/** @type {WebAssembly.Module} */
export let compiled;

/** Unpacks the module from the end of the page, and starts it. */
export async function loadProgram() {
  const packed = await fetch(byId("module").textContent);
  const unpacked = packed.body.pipeThrough(new DecompressionStream("gzip"));
  compiled = await WebAssembly.compile(await new Response(unpacked).arrayBuffer());
  await wasm_bindgen({ module_or_path: compiled });
}
