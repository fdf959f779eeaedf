// Unpacks a .lzma file. Browsers have gzip built in, but that makes the page over a quarter larger.
//
// LZMA is a series of literal bytes and of matches, which copy earlier output. Each bit is range
// coded with a probability that adapts to the bits before it. This reads only what bindgen writes:
// a header that gives the size, and the settings lc=3, lp=0 and pb=0.

/** @param {Uint8Array} packed @returns {Uint8Array} */
export function unpackLzma(packed) {
  const header = new DataView(packed.buffer);
  const output = new Uint8Array(header.getUint32(5, true));
  const [RANGE, CODE] = [0, 1];
  const coder = Uint32Array.of(0xffffffff, header.getUint32(14));
  let read = 18;

  const refill = () => {
    if (read >= packed.length) throw new Error("the program is cut short");
    coder[RANGE] <<= 8;
    coder[CODE] = (coder[CODE] << 8) | packed[read++];
  };
  /** @param {Uint16Array} odds The chances of a 0, in 2048ths. @param {number} at */
  const bit = (odds, at) => {
    const bound = Math.imul(coder[RANGE] >>> 11, odds[at]) >>> 0;
    const value = +(coder[CODE] >= bound);
    // This runs millions of times and is unpredictable, so it uses masks instead of branches.
    coder[CODE] -= bound & -value;
    coder[RANGE] = bound + ((coder[RANGE] - 2 * bound) & -value);
    odds[at] += (2048 - (2017 & -value) - odds[at]) >> 5;
    if (coder[RANGE] < 1 << 24) refill();
    return value;
  };
  const evenBit = () => {
    coder[RANGE] >>>= 1;
    const value = +(coder[CODE] >= coder[RANGE]);
    coder[CODE] -= coder[RANGE] & -value;
    if (coder[RANGE] < 1 << 24) refill();
    return value;
  };
  /** A number, from its highest bit. @param {Uint16Array} odds @param {number} base @param {number} bits */
  const tree = (odds, base, bits) => {
    let node = 1;
    while (node < 1 << bits) node = 2 * node + bit(odds, base + node);
    return node - (1 << bits);
  };
  /** A number, from its lowest bit. @param {Uint16Array} odds @param {number} base @param {number} bits */
  const reversedTree = (odds, base, bits) => {
    let value = 0;
    for (let path = tree(odds, base, bits); bits > 0; bits--, path >>= 1) value = 2 * value + (path & 1);
    return value;
  };

  const evenOdds = (size = 512) => new Uint16Array(size).fill(1024);
  const [isMatch, isRepeat, isOlder, isLong, lengths, repeatLengths, slots, nearBits, lowBits] = Array.from({ length: 9 }, () => evenOdds());
  const literals = evenOdds(8 * 0x300);

  /** @param {number} previous The byte before. @param {number} guess After a match, the byte that it would have gone on to, or else -1. */
  const literal = (previous, guess) => {
    const base = 0x300 * (previous >> 5);
    let node = 1;
    for (let place = 7; place >= 0; place--) {
      const expected = (guess >> place) & 1;
      node = 2 * node + bit(literals, base + node + (guess < 0 ? 0 : 0x100 << expected));
      if ((node & 1) !== expected) guess = -1;
    }
    return node;
  };
  /** @param {Uint16Array} odds */
  const length = odds => (!bit(odds, 0) ? 2 + tree(odds, 8, 3) : !bit(odds, 1) ? 10 + tree(odds, 16, 3) : 18 + tree(odds, 256, 8));
  /** @param {number} count The match's length. */
  const distance = count => {
    const slot = tree(slots, 64 * Math.min(count - 2, 3), 6);
    if (slot < 4) return 1 + slot;
    const bits = (slot >> 1) - 1;
    let value = (2 | (slot & 1)) << bits;
    if (slot < 14) return 1 + value + reversedTree(nearBits, value - slot, bits);
    for (let place = bits - 1; place >= 4; place--) value += evenBit() << place;
    return 1 + value + reversedTree(lowBits, 0, 4);
  };

  const recentDistances = [1, 1, 1, 1];
  // The state sums up the kinds of the last few items. It is under 7 if the last was a literal.
  for (let written = 0, state = 0; written < output.length; ) {
    if (!bit(isMatch, state)) {
      output[written] = literal(output[written - 1] ?? 0, state < 7 ? -1 : output[written - recentDistances[0]]);
      written++;
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
      continue;
    }
    // A match has a new distance, which takes the place of the oldest, or repeats a recent one.
    const isNew = !bit(isRepeat, state);
    let age = isNew ? 3 : 0;
    while (age < 3 && bit(isOlder, 12 * age + state)) age++;
    const count = age === 0 && !bit(isLong, state) ? 1 : length(isNew ? lengths : repeatLengths);
    const back = isNew ? distance(count) : recentDistances[age];
    for (; age > 0; age--) recentDistances[age] = recentDistances[age - 1];
    recentDistances[0] = back;
    state = isNew ? (state < 7 ? 7 : 10) : state >= 7 ? 11 : count === 1 ? 9 : 8;
    for (const end = written + count; written < end; written++) output[written] = output[written - back];
  }
  return output;
}
