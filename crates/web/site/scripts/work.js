// Runs in a worker: the other half of src/bin/worker.rs.

import load, { Campaign, Thinker, supply_endings, wants_endings } from "../worker.js";

// On a slow connection a move is made without the endings, and they serve the next.
const PATIENCE_MS = 2000;

const loaded = load().then(() => true, () => false);
let thinker, campaign, endings;

async function fetchEndings() {
  const response = await fetch("../endings.gzip");
  const table = new Response(response.body.pipeThrough(new DecompressionStream("gzip")));
  supply_endings(new Uint8Array(await table.arrayBuffer()));
}

const calls = {
  async answer(question) {
    if (!endings && wants_endings(question)) {
      endings = fetchEndings().catch(error => {
        console.warn(error);
        endings = undefined;
      });
      await Promise.race([endings, new Promise(resolve => setTimeout(resolve, PATIENCE_MS))]);
    }
    thinker ??= new Thinker();
    return thinker.answer(question);
  },
  begin(plan) {
    campaign = new Campaign(plan);
  },
  play: () => campaign.play(),
};

onmessage = async ({ data: { name, argument } }) => {
  try {
    postMessage((await loaded) ? { result: await calls[name](argument) } : {});
  } catch (error) {
    postMessage({ error: error.message });
  }
};
