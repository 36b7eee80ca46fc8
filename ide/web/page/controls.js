// Gamepads, and the elements that lie over the touch buttons.
/* exported readGamepads, watchGamepads, hasTouchScreen, placeButtons */
/* global element, program */

/** For each pad: its stick to the right, its stick down, and a bit for each button that is pressed. */
function readGamepads() {
  /** @type {(Gamepad | null)[]} */
  let pads = [];
  try {
    pads = [...navigator.getGamepads()];
  } catch {
    // A site that embeds the page may not allow them.
  }
  return pads.flatMap((pad) => {
    if (!pad) return [];
    const pressed = pad.buttons.slice(0, 16).reduce((bits, button, index) => bits | (Number(button.pressed) << index), 0);
    return [pad.axes[0] ?? 0, pad.axes[1] ?? 0, pressed];
  });
}

/**
 * A browser does not tell of a pad's changes, so it is asked on each of its frames.
 * @param {(isPressed: boolean) => void} onChange
 */
function watchGamepads(onChange, last = '') {
  const pads = readGamepads();
  if (String(pads) !== last) onChange(pads.some((bits, index) => index % 3 === 2 && bits !== 0));
  requestAnimationFrame(() => watchGamepads(onChange, String(pads)));
}

const coarsePointer = matchMedia('(pointer: coarse)');

function hasTouchScreen() {
  return coarsePointer.matches;
}

/**
 * The fingers that came down on a button. They are followed wherever they go, and the canvas does not hear of them.
 * @type {Set<number>}
 */
const fingers = new Set();

for (const type of /** @type {const} */ (['pointerdown', 'pointermove', 'pointerup', 'pointercancel'])) {
  addEventListener(type, (event) => {
    let [x, y] = [event.clientX, event.clientY];
    if (type === 'pointerdown' && event.target instanceof Element && event.target.matches('#buttons button')) {
      const {left, top, width, height} = event.target.getBoundingClientRect();
      [x, y] = [left + width / 2, top + height / 2];
      fingers.add(event.pointerId);
    }
    if (!fingers.has(event.pointerId)) return;
    if (type === 'pointerup' || type === 'pointercancel') fingers.delete(event.pointerId);
    event.preventDefault();
    event.stopPropagation();
    program.takeTouch(event.pointerId, type, x, y);
  }, true);
}

for (const type of ['touchstart', 'touchmove', 'touchend', 'mousedown', 'contextmenu']) {
  addEventListener(type, (event) => {
    if (!(event.target instanceof Element && event.target.matches('#buttons button'))) return;
    if (event.cancelable) event.preventDefault();
    event.stopPropagation();
  }, {capture: true, passive: false});
}

/**
 * @param {string[]} names
 * @param {Float32Array} rects The left, top, width and height of each.
 */
function placeButtons(names, rects) {
  element('buttons').replaceChildren(...names.map((name, index) => {
    const button = Object.assign(document.createElement('button'), {tabIndex: -1});
    const [left, top, width, height] = [...rects.subarray(4 * index, 4 * index + 4)].map((side) => `${side}px`);
    Object.assign(button.style, {left, top, width, height});
    button.setAttribute('aria-label', name);
    return button;
  }));
}
