// The editor's page.
/* global element, hasFailed, loadProgram, noteTrouble, program, showFailure, showProgram, watchDrops, watchGamepads */

/** The editor's shortcuts that the browser has a use for too. */
const SHORTCUTS = ['1', '2', '3', '4', 'd', 'f', 'g', 'k', 'y', 'z', 'enter'];

async function openEditor() {
  const keepsFiles = await loadProgram('editor.wasm.lzma', '/data/', 'work');
  program.openEditor();
  if (!(await showProgram())) return;
  element('cover').hidden = true;
  element('canvas').focus();
  if (!keepsFiles) noteTrouble('Refused');
  watchDrops();
  watchGamepads(() => program.wake());
  addEventListener('keydown', (event) => {
    const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
    if (isCommand && SHORTCUTS.includes(event.key.toLowerCase())) event.preventDefault();
  }, true);
  addEventListener('beforeunload', (event) => {
    if (hasFailed || !program.rescue()) return;
    event.preventDefault();
    // Chrome 109 asks only for this.
    event.returnValue = true;
  });
}

openEditor().catch((/** @type {Error} */ error) => showFailure(error.message));
