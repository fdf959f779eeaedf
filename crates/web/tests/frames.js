// Measures the frame rate with the CPU slowed four times: `crates/web/test.sh frames.js`.
// It is a benchmark, and asserts nothing.

import { DESKTOP, UPRIGHT, onA, shutDown } from "./support/visitor.js";

const SLOWDOWN = 4;
const SECONDS = 5;
// Changes the picture in every frame, and never lets the Z80 rest.
const MOVING = '10 PRINT "THE PICTURE MOVES ";\n20 IF PEEK 16442>3 THEN GOTO 10\n30 CLS\n40 GOTO 10\n';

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

for (const [name, device] of Object.entries({ DESKTOP, UPRIGHT })) {
  await onA(device, async ({ visit, profile }) => {
    const visitor = await visit();
    await visitor.drops("moving.bas", MOVING);
    await visitor.sees("screen", /MOVES/);
    const tools = await profile.newCDPSession(visitor.page);
    await tools.send("Performance.enable", { timeDomain: "threadTicks" });
    const cpu = async () => (await tools.send("Performance.getMetrics")).metrics.find(it => it.name === "TaskDuration").value;
    for (const rate of [1, 1, SLOWDOWN]) {
      await tools.send("Emulation.setCPUThrottlingRate", { rate });
      const before = await cpu();
      const { frames, paints } = await visitor.page.evaluate(count, SECONDS);
      const each = (1000 * ((await cpu()) - before)) / frames;
      console.log(`${name}, slowed ${rate} times: ${frames / SECONDS} frames and ${paints / SECONDS} new pictures a second, ${each.toFixed(1)} ms of CPU a frame`);
    }
  })();
}
await shutDown();
