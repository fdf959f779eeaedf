// Finds things on the canvas by looking at it, as a finger's owner would.

async function picture(visitor) {
  const grab = async canvas => {
    await new Promise(requestAnimationFrame);
    const { width, height } = canvas;
    const copy = new OffscreenCanvas(width, height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, width, height);
    return { width, height, bytes: Array.from(data, byte => String.fromCharCode(byte)).join("") };
  };
  const { width, height, bytes } = await visitor.page.locator("#picture").evaluate(grab);
  const pixels = Buffer.from(bytes, "latin1");
  return { width, height, colour: (x, y) => (x < width && y < height ? pixels.readUIntBE(4 * (y * width + x), 3) : -1) };
}

function boundsOf({ width, height }, isPart) {
  const bounds = { left: width, top: height, right: 0, bottom: 0 };
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (!isPart(x, y)) continue;
      bounds.left = Math.min(bounds.left, x);
      bounds.top = Math.min(bounds.top, y);
      bounds.right = Math.max(bounds.right, x + 1);
      bounds.bottom = y + 1;
    }
  }
  return bounds;
}

// The zoomed 1980s board is the lowest block of ink on the glass: ten cells high, and centred.
export async function draughtsBoard(visitor) {
  const seen = await picture(visitor);
  const isBright = (x, y) => (seen.colour(x, y) & 0xff) > 170;
  const glass = boundsOf(seen, isBright);
  const [middle, reach] = [(glass.left + glass.right) >> 1, (glass.right - glass.left) >> 2];
  const hasInk = y => Array.from({ length: 2 * reach }, (_, x) => isBright(middle - reach + x, y)).includes(false);
  let bottom = glass.bottom - 3;
  while (!hasInk(bottom)) bottom--;
  let top = bottom;
  while (hasInk(top)) top--;
  const cell = (bottom - top) / 10;
  return { cell, at: (row, column) => ({ x: middle + (column - 3.5) * cell, y: top + (row + 1.5) * cell }) };
}

// The checkers board, with Black at the bottom, is where the green is.
export async function checkersBoard(visitor) {
  const seen = await picture(visitor);
  const { left, top, bottom } = boundsOf(seen, (x, y) => seen.colour(x, y) === 0x4b7f5b);
  const cell = (bottom - top) / 8;
  return square => {
    const row = (32 - square) >> 2;
    return { x: left + (2 * ((32 - square) % 4) + 1.5 - (row % 2)) * cell, y: top + (row + 0.5) * cell };
  };
}

// The drawn keyboard is four staggered rows in a black case. Enter is "\n".
export async function keyboard(visitor) {
  const ROWS = ["1234567890", "QWERTYUIOP", "ASDFGHJKL\n", "^ZXCVBNM. "];
  const STAGGER = [0.15, 0.55, 0.75, 0.3];
  const seen = await picture(visitor);
  const { left, top, right, bottom } = boundsOf(seen, (x, y) => seen.colour(x, y) === 0x060607);
  return key => {
    const row = ROWS.findIndex(keys => keys.includes(key));
    return { x: left + ((STAGGER[row] + ROWS[row].indexOf(key) + 0.5) * (right - left)) / 10.9, y: top + ((row + 0.5) * (bottom - top)) / 4 };
  };
}
