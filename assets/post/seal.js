"use strict";
// Writes and seals the text. commandos/campaign/post/letters.py reads it, and seals.py checks it.

const utf8 = (text) => [...new TextEncoder().encode(text)];
const hex = (bytes) => bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");

// A phone that opens a file from a chat does not give it the browser's own cryptography.
function sha256(bytes) {
  const primes = [];
  for (let n = 2; primes.length < 64; n++) if (primes.every((p) => n % p)) primes.push(n);
  const fraction = (root) => ((root % 1) * 2 ** 32) | 0;
  const rounds = primes.map((p) => fraction(Math.cbrt(p)));
  const turn = (word, by) => (word >>> by) | (word << (32 - by));
  const padded = new Uint8Array((((bytes.length + 8) >> 6) + 1) << 6);
  const data = new DataView(padded.buffer);
  padded.set([...bytes, 128]);
  data.setUint32(padded.length - 4, bytes.length * 8);
  let state = primes.slice(0, 8).map((p) => fraction(Math.sqrt(p)));
  for (let start = 0; start < padded.length; start += 64) {
    const w = [];
    let [a, b, c, d, e, f, g, h] = state;
    for (let n = 0; n < 64; n++) {
      const [x, y] = [w[n - 15], w[n - 2]];
      w[n] = n < 16 ? data.getInt32(start + 4 * n)
        : (w[n - 16] + (turn(x, 7) ^ turn(x, 18) ^ (x >>> 3)) + w[n - 7] + (turn(y, 17) ^ turn(y, 19) ^ (y >>> 10))) | 0;
      const one = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + rounds[n] + w[n];
      const two = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      [a, b, c, d, e, f, g, h] = [(one + two) | 0, a, b, c, (d + one) | 0, e, f, g];
    }
    state = [a, b, c, d, e, f, g, h].map((word, n) => (word + state[n]) | 0);
  }
  return state.flatMap((word) => [24, 16, 8, 0].map((shift) => (word >>> shift) & 255));
}

// HMAC. A key is 64 characters, which is exactly one block.
function signature(key, message) {
  const pad = (mask) => utf8(key).map((byte) => byte ^ mask);
  return hex(sha256(pad(0x5c).concat(sha256(pad(0x36).concat(utf8(message))))));
}

// Only what mail and chat leave alone is written as it is.
function escaped(word) {
  const percent = (sign) => hex(utf8(sign)).toUpperCase().replace(/../g, "%$&");
  return word.normalize("NFC").replace(/[^\p{L}\p{N} _'’.,:\/-]|^ | $| (?= )|(?:^| )_|_(?![\p{L}\p{N}])/gu, percent);
}

const quoted = (word) => (/^[\p{L}\p{N}_-]+$/u.test(word) ? word : `"${word}"`);

function sealedText(data, orders, written) {
  const [heading, ...lines] = [data.heading, ...orders].map((words) => words.map(escaped));
  const head = data.label + written.toString(16).padStart(11, "0");
  const message = [head, ...[heading, ...lines].map((words) => words.join("\t"))].join("\n").replace(/’/g, "'");
  const seal = (head + signature(data.key, message)).slice(0, 40).match(/.{5}/g).join(" ");
  const first = `${data.opening} "${heading[0]}" ${heading.slice(1).join(" ")}`;
  return [first, ...lines.map((words) => words.map(quoted).join(" ")), `${data.seal} ${seal}]`].join(" ;\n");
}
