// Work that would stall the page is done by ../worker.js.

import { byId } from "./dom.js";
import { compiled } from "./program.js";

const workerSource = new Blob([byId("bindings").textContent, byId("worker").textContent], { type: "text/javascript" });
const workerAddress = URL.createObjectURL(workerSource);

/** A worker that starts when it is first called, and takes one call at a time. */
export class Background {
  /** @type {Worker | undefined} */ #worker;

  /** @param {"answer" | "check"} name @param {...(string | undefined)} values @returns {Promise<string>} */
  call(name, ...values) {
    return new Promise((resolve, reject) => {
      const fail = (/** @type {string} */ message) => {
        this.stop();
        reject(new Error(message));
      };
      this.#worker ??= new Worker(workerAddress);
      this.#worker.onmessage = ({ data }) => ("result" in data ? resolve(data.result) : fail(data.error));
      this.#worker.onerror = () => fail("This browser could not start the work in the background.");
      this.#worker.postMessage({ module: compiled, name, values });
    });
  }

  stop() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}
