// Draws, in the browser's own fonts, the stage's words that have a letter which the page has no font for.
/* exported drawLettering */

const LONGEST_SIDE = 4096;

/**
 * Breaks a text between words, or within one that is too wide by itself.
 * @param {string} text
 * @param {(line: string) => boolean} fits
 */
function wrapLines(text, fits) {
  return text.split('\n').flatMap((paragraph) => {
    const lines = [''];
    const words = paragraph.match(/\S+\s*|\s+/gu) ?? [];
    for (const piece of words.flatMap((word) => (fits(word.trimEnd()) ? [word] : (word.match(/.\p{M}*/gsu) ?? [])))) {
      if (lines.at(-1) !== '' && !fits((lines.at(-1) + piece).trimEnd())) lines.push('');
      lines[lines.length - 1] += piece;
    }
    return lines.map((line) => line.trimEnd());
  });
}

/**
 * Returns a PNG. Its sizes are in that picture's pixels, and it has a margin as wide as the outline.
 * @param {string} json The fields of `Lettering`, in `engine/render/src/lettering.rs`.
 */
function drawLettering(json) {
  const {text, size, lineHeight, isBold, wrap, align, color, outline} = JSON.parse(json);
  const canvas = document.createElement('canvas');
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', {willReadFrequently: true}));
  const font = `${isBold ? 'bold ' : ''}${size}px "Noto Sans", sans-serif`;
  pen.font = font;
  const lines = wrapLines(text, (line) => wrap === null || pen.measureText(line).width <= wrap);
  const widths = lines.map((line) => pen.measureText(line).width);
  const width = Math.max(1, ...widths);
  canvas.width = Math.ceil(width + 2 * outline);
  canvas.height = Math.ceil(lines.length * lineHeight + 2 * outline);
  if (Math.max(canvas.width, canvas.height) > LONGEST_SIDE) return undefined;
  Object.assign(pen, {font, textBaseline: 'middle', fillStyle: `rgb(${color})`});
  Object.assign(pen, {strokeStyle: '#241c3c', lineWidth: 2 * outline, lineJoin: 'round'});
  lines.forEach((line, index) => {
    const [x, y] = [outline + (width - widths[index]) * align, outline + (index + 0.55) * lineHeight];
    if (outline > 0) pen.strokeText(line, x, y);
    pen.fillText(line, x, y);
  });
  return Uint8Array.from(atob(canvas.toDataURL().split(',')[1]), (letter) => letter.charCodeAt(0));
}
