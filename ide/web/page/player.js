// A game's page: the start screen, and `window.pounce`.
/* global allowSound, element, hasFailed, loadProgram, program, readPart, say, showFailure, showProgram, watchGamepads */

/** @param {number | string | bigint | null | undefined} number */
function wholeNumber(number) {
  return number === undefined || number === null ? undefined : BigInt(number);
}

/**
 * The program throws its words, which become an error here.
 * @template T
 * @param {() => T} call
 */
function asking(call) {
  try {
    return call();
  } catch (thrown) {
    throw typeof thrown === 'string' ? new Error(thrown) : thrown;
  }
}

async function openGame() {
  await loadProgram('player.wasm.lzma', '/data/saved/', 'values');
  const game = asking(() => new program.Game(readPart('project')));
  const start = () => {
    game.start();
    if (hasFailed) return;
    allowSound();
    element('cover').hidden = true;
    element('canvas').focus();
  };
  if (await showProgram()) {
    element('name').textContent = game.name();
    element('about').textContent = game.about();
    element('track').hidden = true;
    Object.assign(element('cover'), {className: 'ready', onclick: start});
    element('play').hidden = false;
    element('play').setAttribute('aria-label', say('play'));
    // A game that a site embeds must not take the keys, or scroll that site, until it is clicked.
    if (window === window.top) element('play').focus();
  }
  watchGamepads((isPressed) => (isPressed && !element('cover').hidden ? start() : program.wake()));
  return {
    start,
    report: () => JSON.parse(game.report()),
    /** @param {{frames?: number, seed?: number | string | bigint, input?: string}} options */
    headless: ({frames, seed, input} = {}) =>
      JSON.parse(asking(() => game.headless(input ?? '', wholeNumber(seed), wholeNumber(frames)))),
  };
}

window.pounce = openGame();
window.pounce.catch((/** @type {Error} */ error) => showFailure(error.message));
