// A worker, started when it is first called on. It takes one call at a time.

import { wordsFor } from "./dom.js";

export class Helper {
  #worker;

  call(name, argument) {
    this.#worker ??= new Worker(new URL("work.js", import.meta.url), { type: "module" });
    return new Promise((resolve, reject) => {
      const fail = message => {
        this.stop();
        reject(new Error(message ?? wordsFor("not-loaded")));
      };
      this.#worker.onmessage = ({ data }) => ("result" in data ? resolve(data.result) : fail(data.error));
      this.#worker.onerror = () => fail();
      this.#worker.postMessage({ name, argument });
    });
  }

  stop() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}
