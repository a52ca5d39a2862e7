// Turns the page's text back into bytes. `pieces.rs` has the other half of each step.
'use strict';

const digitValues = new Uint8Array(128);
for (let code = 33, value = 0; code < 127; code++) {
  if (!'<\'\\'.includes(String.fromCharCode(code))) digitValues[code] = value++;
}

// Two digits of base 91 are 13 bits, the lowest first.
function bytesOf(text, length) {
  const bytes = new Uint8Array(length);
  let bits = 0, bitCount = 0, written = 0;
  for (let at = 0; at < text.length; at += 2) {
    bits |= (digitValues[text.charCodeAt(at)] + 91 * digitValues[text.charCodeAt(at + 1)]) << bitCount;
    for (bitCount += 13; bitCount >= 8 && written < length; bitCount -= 8) {
      bytes[written++] = bits;
      bits >>= 8;
    }
  }
  return bytes;
}

function fromGzip(pieces) {
  return new Response(new Blob(pieces).stream().pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
}

// LZMA's arithmetic decoder. A model is an array of odds, in 2048ths, that a bit is 0.
class RangeDecoder {
  constructor(input, start) {
    this.input = input;
    this.at = start + 5;
    // These two are unsigned. They are kept in a typed array, which makes them so at no cost.
    this.state = Uint32Array.of(0xffffffff, new DataView(input.buffer).getUint32(start + 1));
  }

  // Takes the bit that says on which side of `bound` the code lies, and leaves `rest` above it.
  split(bound, rest) {
    const state = this.state;
    const bit = state[1] >= bound ? 1 : 0;
    state[0] = bit ? rest : bound;
    if (bit) state[1] -= bound;
    if (state[0] < 0x1000000) {
      state[0] <<= 8;
      state[1] = (state[1] << 8) | this.input[this.at++];
    }
    return bit;
  }

  bit(model, index) {
    const odds = model[index];
    const bound = (this.state[0] >>> 11) * odds;
    const bit = this.split(bound, this.state[0] - bound);
    model[index] = bit ? odds - (odds >> 5) : odds + ((2048 - odds) >> 5);
    return bit;
  }

  evenBits(count) {
    let value = 0;
    while (count-- > 0) value = value * 2 + this.split(this.state[0] >>> 1, this.state[0] >>> 1);
    return value;
  }

  // A number whose bits, the highest first, each have odds that depend on those before.
  tree(model, start, count) {
    let node = 1;
    for (let left = count; left > 0; left--) node = node * 2 + this.bit(model, start + node);
    return node - (1 << count);
  }

  // The same with the lowest bit first.
  reversedTree(model, start, count) {
    const value = this.tree(model, start, count);
    let reversed = 0;
    for (let place = 0; place < count; place++) reversed = reversed * 2 + ((value >> place) & 1);
    return reversed;
  }
}

// Reads a `.lzma` file that has lc = 3, lp = 0 and pb = 0, and states its size. It yields the share
// that is done now and then, and returns the bytes.
function* fromLzma(input) {
  const output = new Uint8Array(new DataView(input.buffer).getUint32(5, true));
  const decoder = new RangeDecoder(input, 13);
  const model = (size) => new Uint16Array(size).fill(1024);
  const [isCopy, isRepeat, isOlder, isThirdOrFourth, isFourth, isLong] = [0, 1, 2, 3, 4, 5].map(() => model(12));
  const [literals, slots, nearBits, lowBits] = [8 * 768, 4 * 64, 128, 16].map(model);
  const [newLengths, repeatLengths] = [274, 274].map(model);
  // The last four distances, less one, and what kinds of thing came last: under 7 after a literal.
  const recent = [0, 0, 0, 0];
  let state = 0;
  let at = 0;

  function literal() {
    const start = 768 * (at > 0 ? output[at - 1] >> 5 : 0);
    // After a copy, the byte that would have continued it predicts this one until they differ.
    let predicted = state < 7 ? -1 : output[at - recent[0] - 1];
    let node = 1;
    for (let place = 7; place >= 0; place--) {
      const expected = predicted < 0 ? -1 : (predicted >> place) & 1;
      const bit = decoder.bit(literals, start + 256 * (expected + 1) + node);
      node = node * 2 + bit;
      if (bit !== expected) predicted = -1;
    }
    output[at++] = node;
    state = state < 4 ? 0 : state < 10 ? state - 3 : state - 6;
  }

  function length(lengths) {
    if (!decoder.bit(lengths, 0)) return 2 + decoder.tree(lengths, 2, 3);
    if (!decoder.bit(lengths, 1)) return 10 + decoder.tree(lengths, 10, 3);
    return 18 + decoder.tree(lengths, 18, 8);
  }

  function distance(copyLength) {
    const slot = decoder.tree(slots, 64 * Math.min(copyLength - 2, 3), 6);
    if (slot < 4) return slot;
    const bitCount = (slot >> 1) - 1;
    const least = (2 + (slot & 1)) << bitCount;
    if (slot < 14) return least + decoder.reversedTree(nearBits, least - slot, bitCount);
    return least + 16 * decoder.evenBits(bitCount - 4) + decoder.reversedTree(lowBits, 0, 4);
  }

  // Puts a copy's distance first among the recent ones, and gives its length.
  function copyLength() {
    const before = state;
    if (!decoder.bit(isRepeat, before)) {
      state = before < 7 ? 7 : 10;
      const count = length(newLengths);
      recent.copyWithin(1, 0)[0] = distance(count);
      return count;
    }
    if (decoder.bit(isOlder, before)) {
      const index = decoder.bit(isThirdOrFourth, before) ? 2 + decoder.bit(isFourth, before) : 1;
      const chosen = recent[index];
      recent.copyWithin(1, 0, index)[0] = chosen;
    } else if (!decoder.bit(isLong, before)) {
      state = before < 7 ? 9 : 11;
      return 1;
    }
    state = before < 7 ? 8 : 11;
    return length(repeatLengths);
  }

  function decodeUntil(end) {
    while (at < end) {
      if (!decoder.bit(isCopy, state)) {
        literal();
        continue;
      }
      for (let left = copyLength(); left > 0; left--, at++) output[at] = output[at - recent[0] - 1];
    }
  }

  while (at < output.length) {
    decodeUntil(Math.min(at + (1 << 19), output.length));
    yield at / output.length;
  }
  return output;
}
