// SHA-256 (FIPS 180-4) and HMAC (RFC 2104). Browsers keep their own from pages served over plain
// HTTP, which is how a laptop serves a club.

const BLOCK = 64;

function primes(wanted) {
  const found = [];
  for (let n = 2; found.length < wanted; n++) if (found.every((prime) => n % prime)) found.push(n);
  return found;
}

const fraction = (root) => ((root % 1) * 2 ** 32) >>> 0;
const INITIAL = primes(8).map((prime) => fraction(Math.sqrt(prime)));
const ROUNDS = primes(64).map((prime) => fraction(Math.cbrt(prime)));
const turn = (word, bits) => (word >>> bits) | (word << (32 - bits));

function padded(bytes) {
  const message = new Uint8Array(Math.ceil((bytes.length + 9) / BLOCK) * BLOCK);
  message.set(bytes);
  message[bytes.length] = 0x80;
  const view = new DataView(message.buffer);
  view.setUint32(message.length - 4, bytes.length * 8);
  return view;
}

function schedule(message, offset) {
  const words = new Uint32Array(64);
  for (let n = 0; n < 16; n++) words[n] = message.getUint32(offset + 4 * n);
  for (let n = 16; n < 64; n++) {
    const [early, late] = [words[n - 15], words[n - 2]];
    const s0 = turn(early, 7) ^ turn(early, 18) ^ (early >>> 3);
    const s1 = turn(late, 17) ^ turn(late, 19) ^ (late >>> 10);
    words[n] = words[n - 16] + s0 + words[n - 7] + s1;
  }
  return words;
}

function compress(state, words) {
  let [a, b, c, d, e, f, g, h] = state;
  words.forEach((word, n) => {
    const first = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[n] + word;
    const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  });
  return [a, b, c, d, e, f, g, h].map((word, n) => (state[n] + word) >>> 0);
}

export function sha256(bytes) {
  const message = padded(bytes);
  let state = INITIAL;
  for (let offset = 0; offset < message.byteLength; offset += BLOCK) {
    state = compress(state, schedule(message, offset));
  }
  return Uint8Array.from(state.flatMap((word) => [word >>> 24, word >>> 16, word >>> 8, word]));
}

export function hmac(key, bytes) {
  const block = new Uint8Array(BLOCK);
  block.set(key.length > BLOCK ? sha256(key) : key);
  const keyed = (mask, rest) => sha256([...block.map((byte) => byte ^ mask), ...rest]);
  return keyed(0x5c, keyed(0x36, bytes));
}

export const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
export const fromHex = (text) => Uint8Array.from(text.match(/../g) ?? [], (pair) => parseInt(pair, 16));
