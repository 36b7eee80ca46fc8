// Reads the parts that `ide/editor/src/web_page.rs` writes after the template.
/* exported readPart, unpackPart */
/* global unpacker */

const ESCAPE = '~'.charCodeAt(0);

/**
 * A part's bytes, if the page has it. Each character holds seven bits.
 * @param {string} name
 */
function readPart(name) {
  const pieces = [...document.querySelectorAll(`script[data-part="${name}"]`)];
  if (pieces.length === 0) return undefined;
  const codes = new TextEncoder().encode(pieces.map((piece) => piece.textContent).join(''));
  let [bits, count, length] = [0, 0, 0];
  // The bytes are written over the codes that have been read.
  for (let at = 0; at < codes.length; at += 1) {
    bits |= (codes[at] === ESCAPE ? codes[++at] ^ 1 : codes[at]) << count;
    count += 7;
    if (count >= 8) {
      codes[length++] = bits;
      bits >>= 8;
      count -= 8;
    }
  }
  return codes.subarray(0, length);
}

/** @param {string} name */
function unpackPart(name) {
  const packed = readPart(name);
  return packed && unpacker.unpack(packed);
}
