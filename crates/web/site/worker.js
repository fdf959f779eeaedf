// Runs in a worker, after the wasm bindings. The other half is src/worker.rs.

const { Campaign, Thinker, supply_endings, wants_endings } = wasm_bindgen;

// On a slow connection one move is made without the endings, and later moves have them.
const PATIENCE_MS = 2000;
// How often a check reports its progress.
const PROGRESS_MS = 200;

/** @type {Promise<unknown>} */ let loaded;
/** @type {Promise<void>} */ let endings;
/** @type {Thinker} */ let thinker;
/** @type {Campaign} */ let campaign;

/** @param {string} address */
async function fetchEndings(address) {
  const response = await fetch(address);
  const table = new Response(response.body.pipeThrough(new DecompressionStream("gzip")));
  supply_endings(new Uint8Array(await table.arrayBuffer()));
}

const calls = {
  /** @param {string} question @param {string | undefined} endingsAddress */
  async answer(question, endingsAddress) {
    if (endingsAddress && !endings && wants_endings(question)) {
      endings = fetchEndings(endingsAddress).catch(error => console.info("Playing without the endings.", error));
      await Promise.race([endings, new Promise(resolve => setTimeout(resolve, PATIENCE_MS))]);
    }
    thinker ??= new Thinker();
    return thinker.answer(question);
  },
  /** @param {string} plan */
  check(plan) {
    campaign ??= new Campaign(plan);
    const end = performance.now() + PROGRESS_MS;
    let progress;
    do progress = campaign.play();
    while (!JSON.parse(progress).is_over && performance.now() < end);
    return progress;
  },
};

onmessage = async ({ data: { module, name, values } }) => {
  try {
    await (loaded ??= wasm_bindgen({ module_or_path: module }));
    postMessage({ result: await calls[name](...values) });
  } catch (error) {
    postMessage({ error: error.message });
  }
};
