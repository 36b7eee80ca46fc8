// Times each frame of some projects in official Scratch: `timer.mjs TOOLS_FOLDER JOBS_JSON`.
// A job is a project's file, and either an input file or a number of frames. Drawing the stage is left out.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const [tools, jobs] = process.argv.slice(2);
const load = (/** @type {string} */ file) => import(pathToFileURL(join(tools, file)).href);
const [{ Oracle }, { readInput }] = await Promise.all([load('record.mjs'), load('input.mjs')]);

const oracle = await Oracle.launch();
const timed = 'const began = performance.now(); runtime._step(); window.times.push(performance.now() - began);';
const page = oracle.files.get('page.js').replace('runtime._step();', timed);
// The recorder puts off the pen's work, counts steps, and has slow random numbers. All three would change the times.
const plain = page.replace('deferPen(runtime, options.screenshot);', 'window.times = [];');
oracle.files.set('page.js', plain.replace('seedRandom(runtime, options);', '() => false;')
  .replace('runtime.sequencer.stepThread = thread', 'const counted = thread'));
const times = [];
for (const { file, input, frames } of JSON.parse(jobs)) {
  await oracle.record(file, { ...(input && await readInput(input)), frames, timeoutMs: 300_000 });
  times.push(await oracle.page.evaluate('window.times'));
}
await oracle.close();
console.log(JSON.stringify(times));
