// Measures the time to the first move, and the frame rate, with the CPU slowed four times: `crates/web/test.sh frames.js`.
// It is a benchmark, and asserts nothing.

import { ADDRESS, DESKTOP, UPRIGHT, onA, shutDown } from "./support/visitor.js";

const SLOWDOWN = 4;
const SECONDS = 5;
const PRINTING = '10 PRINT "THE PICTURE MOVES ";\n20 IF PEEK 16442>3 THEN GOTO 10\n30 CLS\n40 GOTO 10\n';

const SCENES = {
  async "a program that prints"(visitor) {
    await visitor.drops("printing.bas", PRINTING);
    await visitor.sees("screen", /MOVES/);
  },
  // The worst case: the picture is at its largest, and every frame is new.
  async "the stripes of LOAD"(visitor) {
    await visitor.uses("Load from tape");
    await visitor.sees("prompt", /Loading from tape/);
  },
};

async function count(seconds) {
  const paint = CanvasRenderingContext2D.prototype.putImageData;
  let [frames, paints] = [0, 0];
  CanvasRenderingContext2D.prototype.putImageData = function (...image) {
    paints++;
    paint.apply(this, image);
  };
  for (const end = performance.now() + 1000 * seconds; performance.now() < end; frames++) await new Promise(requestAnimationFrame);
  CanvasRenderingContext2D.prototype.putImageData = paint;
  return { frames, paints };
}

const cpu = async tools => (await tools.send("Performance.getMetrics")).metrics.find(metric => metric.name === "TaskDuration").value;

async function measure(visitor, tools, rate) {
  await tools.send("Emulation.setCPUThrottlingRate", { rate });
  const before = await cpu(tools);
  const { frames, paints } = await visitor.page.evaluate(count, SECONDS);
  const each = ((1000 * ((await cpu(tools)) - before)) / frames).toFixed(1);
  return `  ${rate}x: ${frames / SECONDS} frames and ${paints / SECONDS} new pictures a second, ${each} ms of CPU a frame`;
}

for (const rate of [1, SLOWDOWN]) {
  await onA(DESKTOP, async ({ profile }) => {
    const page = await profile.newPage();
    const tools = await profile.newCDPSession(page);
    await tools.send("Performance.enable", { timeDomain: "threadTicks" });
    await tools.send("Emulation.setCPUThrottlingRate", { rate });
    const until = text => page.waitForFunction(text => document.getElementById("desk").textContent.includes(text) && Math.round(performance.now()), text);
    await page.goto(ADDRESS);
    const ready = await until("Do you want the first move?");
    await page.keyboard.type("Y\nF3\nE4\n");
    const moved = await until("WAS TO E4");
    const loading = await page.evaluate(() => Math.round(performance.getEntriesByName("first-contentful-paint")[0].startTime));
    console.log(`${rate}x: first shown at ${loading} ms, ready at ${ready} ms, first move made at ${moved} ms, ${Math.round(1000 * (await cpu(tools)))} ms of CPU`);
  })();
}

for (const [size, device] of Object.entries({ DESKTOP, UPRIGHT })) {
  for (const [scene, begin] of Object.entries(SCENES)) {
    await onA(device, async ({ visit, profile }) => {
      const visitor = await visit();
      await begin(visitor);
      await visitor.page.waitForTimeout(1000 * SECONDS);
      const tools = await profile.newCDPSession(visitor.page);
      await tools.send("Performance.enable", { timeDomain: "threadTicks" });
      console.log(`${size}, ${scene}`);
      for (const rate of [1, SLOWDOWN]) console.log(await measure(visitor, tools, rate));
    })();
  }
}
await shutDown();
