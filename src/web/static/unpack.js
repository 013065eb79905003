// Undoes what scripts/inline.js did to the wasm: base 85, then LZMA. Base64 and the browser's own gzip would make the
// file half as large again.

/* exported unpack */

/**
 * @param {string} text Five digits for four bytes. The digits are the characters from `#` on, with `~` for `<`.
 * @param {number} length The number of bytes that it unpacks to.
 */
function unpack(text, length) {
  "use strict";

  const input = new Uint8Array((text.length / 5) * 4);
  const words = new DataView(input.buffer);
  for (let word = 0, digit = 0; digit < text.length; word += 4) {
    let value = 0;
    for (const end = digit + 5; digit < end; digit++) {
      const code = text.charCodeAt(digit);
      value = value * 85 + (code === 126 ? 60 : code) - 35;
    }
    words.setUint32(word, value);
  }

  // The stream is raw LZMA with lc=4, lp=0 and pb=0. These are the offsets of its tables of probabilities.
  const [IS_MATCH, IS_REPEAT, IS_NOT_FIRST, IS_NOT_SECOND, IS_NOT_THIRD, IS_LONG] = [0, 12, 24, 36, 48, 60];
  const [SLOT, NEAR, ALIGN, MATCH_LENGTH, REPEAT_LENGTH, LITERAL] = [72, 328, 456, 472, 746, 1020];
  const odds = new Uint16Array(LITERAL + (0x300 << 4)).fill(1024);
  // The range coder's range, code and place in the input. In an array they stay 32-bit integers.
  const coder = Uint32Array.of(0xffffffff, words.getUint32(1), 5);

  function refill() {
    if (coder[0] >= 0x1000000) return;
    coder[0] <<= 8;
    coder[1] = (coder[1] << 8) | input[coder[2]++];
  }

  /** @param {number} index */
  function bit(index) {
    refill();
    const chance = odds[index];
    const bound = Math.imul(coder[0] >>> 11, chance) >>> 0;
    if (coder[1] < bound) {
      coder[0] = bound;
      odds[index] = chance + ((2048 - chance) >> 5);
      return 0;
    }
    coder[0] -= bound;
    coder[1] -= bound;
    odds[index] = chance - (chance >> 5);
    return 1;
  }

  function evenBit() {
    refill();
    coder[0] >>>= 1;
    if (coder[1] < coder[0]) return 0;
    coder[1] -= coder[0];
    return 1;
  }

  /** @type {(table: number, bits: number) => number} */
  function highBitFirst(table, bits) {
    let node = 1;
    while (node < 1 << bits) node = (node << 1) | bit(table + node);
    return node - (1 << bits);
  }

  /** @type {(table: number, bits: number) => number} */
  function lowBitFirst(table, bits) {
    let value = 0;
    for (let place = 0, node = 1; place < bits; place++) {
      node = (node << 1) | bit(table + node);
      value |= (node & 1) << place;
    }
    return value;
  }

  /** @param {number} table */
  function matchLength(table) {
    if (!bit(table)) return 2 + highBitFirst(table + 2, 3);
    return bit(table + 1) ? 18 + highBitFirst(table + 18, 8) : 10 + highBitFirst(table + 10, 3);
  }

  /** @param {number} count The length of the match. */
  function matchDistance(count) {
    const slot = highBitFirst(SLOT + (Math.min(count - 2, 3) << 6), 6);
    if (slot < 4) return slot + 1;
    const bits = (slot >> 1) - 1;
    let distance = (2 | (slot & 1)) << bits;
    if (slot < 14) return distance + lowBitFirst(NEAR + distance - slot, bits) + 1;
    for (let place = bits - 1; place >= 4; place--) distance += evenBit() << place;
    return distance + lowBitFirst(ALIGN, 4) + 1;
  }

  /**
   * @param {number} previous The byte before.
   * @param {number} expected Right after a match, the byte that would have continued it. Else -1.
   */
  function literal(previous, expected) {
    const table = LITERAL + 0x300 * (previous >> 4);
    let node = 1;
    for (let place = 7, agrees = expected >= 0; place >= 0; place--) {
      const hint = (expected >> place) & 1;
      node = (node << 1) | bit(table + node + (agrees ? (1 + hint) << 8 : 0));
      agrees &&= (node & 1) === hint;
    }
    return node;
  }

  const output = new Uint8Array(length);
  /** The distances of the last four matches, latest first. */
  const recent = Int32Array.of(1, 1, 1, 1);
  for (let at = 0, state = 0; at < length;) {
    const afterLiteral = state < 7;
    if (!bit(IS_MATCH + state)) {
      output[at] = literal(at > 0 ? output[at - 1] : 0, afterLiteral ? -1 : output[at - recent[0]]);
      at++;
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
      continue;
    }
    let [count, rank, distance] = [1, 3, 0];
    if (bit(IS_REPEAT + state)) {
      rank = bit(IS_NOT_FIRST + state) && (bit(IS_NOT_SECOND + state) ? 2 + bit(IS_NOT_THIRD + state) : 1);
      distance = recent[rank];
      if (rank > 0 || bit(IS_LONG + state)) count = matchLength(REPEAT_LENGTH);
      state = afterLiteral ? (count > 1 ? 8 : 9) : 11;
    } else {
      count = matchLength(MATCH_LENGTH);
      distance = matchDistance(count);
      state = afterLiteral ? 7 : 10;
    }
    for (; rank > 0; rank--) recent[rank] = recent[rank - 1];
    recent[0] = distance;
    for (const end = at + count; at < end; at++) output[at] = output[at - distance];
  }
  return output;
}
