// Loads the program, and shows it on the canvas.
/* exported loadProgram, showProgram */
/* global element, openKeptFiles, program, readPart, say, showFailure, showNotice, unpackPart, unpacker */

/**
 * Ends with the cause on the screen, and an error.
 * @param {string} message
 * @param {unknown} [cause]
 * @returns {never}
 */
function giveUp(message, cause) {
  showFailure(say(message));
  throw new Error(say(message), {cause});
}

/**
 * Returns whether the browser keeps files.
 * @param {string} part
 * @param {string} folder The part of the data folder that the program needs.
 * @param {'work' | 'values'} kept What the user is told is lost, if that cannot be written.
 */
async function loadProgram(part, folder, kept) {
  const keepsFiles = openKeptFiles(folder, (trouble) => showNotice(trouble && say(kept + trouble)));
  await new Promise((resolve) => {
    document.addEventListener('DOMContentLoaded', resolve);
    requestAnimationFrame(() => element('name')?.replaceChildren(document.title));
  });
  if (!document.getElementById('end')) giveUp('damaged');
  try {
    await unpacker({module_or_path: readPart('unpack.wasm')});
    const wasm = unpackPart(part);
    element('bar').style.width = '90%';
    await program({module_or_path: wasm});
  } catch (error) {
    giveUp(error instanceof WebAssembly.CompileError || error instanceof ReferenceError ? 'oldBrowser' : 'damaged', error);
  }
  addEventListener('pagehide', () => program.rescue());
  document.addEventListener('visibilitychange', () => document.hidden && program.rescue());
  document.addEventListener('fullscreenchange', () => program.wake());
  return keepsFiles;
}

/**
 * egui's shader has two options, which are off here. A browser with no graphics card works out both sides of every `if`
 * for each pixel, so leaving those sides out nearly triples its frame rate.
 */
function simplifyShaders() {
  const options = /\w+\.(dithering|predictable_texture_filtering)\b/g;
  const {shaderSource} = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.shaderSource = function (/** @type {WebGLShader} */ shader, /** @type {string} */ source) {
    shaderSource.call(this, shader, source.replace(options, '0u'));
  };
}

if (window.WebGL2RenderingContext) simplifyShaders();

/** Returns whether it could. A browser may take a page's graphics away at any time, and then a new canvas is made. */
async function showProgram() {
  const canvas = Object.assign(document.createElement('canvas'), {id: 'canvas'});
  const hadFocus = document.activeElement === element('canvas');
  element('canvas').replaceWith(canvas);
  canvas.addEventListener('webglcontextlost', () => setTimeout(showProgram, 500), {once: true});
  try {
    await program.show(canvas);
  } catch (error) {
    console.error(error);
    showFailure(say('noWebgl'));
    return false;
  }
  if (hadFocus) canvas.focus();
  return true;
}
