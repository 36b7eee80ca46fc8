// Prints the best of three runs of each workload in official scratch-vm: `warm.mjs BENCH_FOLDER FILE...`.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const [bench, ...files] = process.argv.slice(2);
const { load, runUntilDone, stageVariable } = await import(pathToFileURL(join(bench, 'vm.mjs')).href);

const best = files.map(() => Infinity);
for (let round = 0; round < 3; round += 1) {
  for (const [index, file] of files.entries()) {
    const runtime = await load('scratch', file);
    stageVariable(runtime, 'done').value = 0;
    best[index] = Math.min(best[index], runUntilDone(runtime).run_ms);
  }
}
console.log(JSON.stringify(best));
