// The page around the canvas: its words, its notices, and the small things that the program asks of it.
/* exported element, say, showFailure, showFault, showNotice, showTitle, soon, setFullScreen, isFullScreen, copyText */
/* global readPart */

document.documentElement.classList.add('scripted');
document.documentElement.lang = navigator.language;

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * One of the messages that the page was written with, in its language.
 * @param {string} name
 * @returns {string}
 */
function say(name) {
  const words = JSON.parse(new TextDecoder().decode(readPart('words')));
  const language = document.documentElement.lang.split('-')[0];
  const tag = Object.keys(words).find((known) => known.split('-')[0] === language);
  return words[tag ?? 'en'][name];
}

let hasFailed = false;

/**
 * Covers the page with the reason why it cannot go on. The first reason stays.
 * @param {string} text
 */
function showFailure(text) {
  if (hasFailed) return;
  hasFailed = true;
  Object.assign(element('cover'), {hidden: false, className: '', onclick: null});
  Object.assign(element('about'), {textContent: text, role: 'alert'});
  Object.assign(element('reload'), {textContent: say('reload'), hidden: false, onclick: () => location.reload()});
  element('track').hidden = true;
  element('play').hidden = true;
}

/** @param {string} detail */
function showFault(detail) {
  console.error(detail);
  showFailure(say('fault'));
}

// A program that runs out of memory or of stack stops with no word of its own.
addEventListener('error', ({error}) => {
  if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError || error?.name === 'InternalError') {
    showFault(String(error));
  }
});

/**
 * It stays until it is dismissed. An empty text takes it away.
 * @param {string} text
 */
function showNotice(text) {
  element('notice').hidden = text === '';
  element('notice-text').textContent = text;
  element('dismiss').setAttribute('aria-label', say('dismiss'));
  element('dismiss').onclick = () => {
    showNotice('');
    element('canvas').focus();
  };
}

/**
 * @param {string} title
 * @param {string} language
 */
function showTitle(title, language) {
  document.title = title;
  document.documentElement.lang = language;
}

/**
 * Does work after the page has had its turn. A timer would be slowed in a tab that is not in front.
 * @param {() => void} work
 */
function soon(work) {
  const {port1, port2} = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    work();
  };
  port2.postMessage(null);
}

/** @param {boolean} isOn */
function setFullScreen(isOn) {
  // An iPhone, or a site that embeds the page, may not allow it.
  (isOn ? document.documentElement.requestFullscreen?.() : document.exitFullscreen())?.catch(console.warn);
}

function isFullScreen() {
  return Boolean(document.fullscreenElement);
}

/** @param {string} text */
function copyText(text) {
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  if (window.event instanceof ClipboardEvent) {
    fill(window.event);
    return;
  }
  addEventListener('copy', fill, true);
  document.execCommand('copy');
  removeEventListener('copy', fill, true);
}
