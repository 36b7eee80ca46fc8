// What the tests of the pages share: the `pounce` program, a folder to work in, and Chromium.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {fileURLToPath, pathToFileURL} from 'node:url';
import {chromium} from 'playwright-core';
import {PNG} from 'pngjs';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'pounce-web-'));
process.on('exit', () => fs.rmSync(folder, {recursive: true}));

export const PHONE = {viewport: {width: 390, height: 760}, hasTouch: true, isMobile: true};

export function pounce(...words) {
  const program = process.env.POUNCE ?? path.join(root, 'target/release/pounce');
  const env = {...process.env, POUNCE_LANGUAGE: 'en'};
  return execFileSync(program, words, {cwd: folder, env, encoding: 'utf8', maxBuffer: 1 << 30});
}

export function write(name, text) {
  const file = path.join(folder, name);
  fs.mkdirSync(path.dirname(file), {recursive: true});
  fs.writeFileSync(file, text);
  return file;
}

export function pageOf(project) {
  const file = path.join(folder, `${path.basename(project)}.html`);
  pounce('convert', project, file, '--force');
  return file;
}

export function launch() {
  const executablePath = execFileSync('sh', ['-c', 'command -v chromium'], {encoding: 'utf8'}).trim();
  return chromium.launch({executablePath, args: ['--enable-unsafe-swiftshader', '--disable-background-networking']});
}

/** A browser profile that is closed with the test, which fails if a page throws or asks the network for anything. */
export async function profile(browser, test, options = {}) {
  const context = await browser.newContext({viewport: {width: 1366, height: 768}, locale: 'en-US', ...options});
  const faults = [];
  context.setDefaultTimeout(120_000);
  context.on('weberror', (thrown) => faults.push(thrown.error().message));
  context.on('request', (request) => /^(file|data|blob):/.test(request.url()) || faults.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context;
}

export async function open(context, file) {
  const page = await context.newPage();
  await page.goto(pathToFileURL(file).href);
  return page;
}

export async function frames(page, count) {
  for (let frame = 0; frame < count; frame += 1) await page.evaluate(() => new Promise(requestAnimationFrame));
}

export function report(page) {
  return page.evaluate(async () => (await window.pounce).report());
}

/** Waits until the game's report passes a test, and returns that report. */
export async function until(page, passes) {
  for (const end = Date.now() + 60_000; ; await frames(page, 2)) {
    const now = await report(page);
    if (passes(now)) return now;
    assert.ok(Date.now() < end, `${passes} never held: ${JSON.stringify(now.targets)}`);
  }
}

export function variables(report) {
  return report.targets[0].variables;
}

/** The share of pixels that plainly differ between two pictures of one size. */
export function difference(...files) {
  const [first, second] = files.map((file) => PNG.sync.read(file).data);
  assert.equal(first.length, second.length);
  let differing = 0;
  for (let at = 0; at < first.length; at += 4) {
    if ([0, 1, 2].some((channel) => Math.abs(first[at + channel] - second[at + channel]) > 48)) differing += 1;
  }
  return differing / (first.length / 4);
}

/** Puts down exactly these fingers, each at an {x, y}. */
export async function fingers(page) {
  const devtools = await page.context().newCDPSession(page);
  return (type, ...points) =>
    devtools.send('Input.dispatchTouchEvent', {type, touchPoints: points.map((point, id) => ({...point, id}))});
}

export async function middleOf(page, button) {
  const {x, y, width, height} = await page.getByLabel(button, {exact: true}).boundingBox();
  return {x: x + width / 2, y: y + height / 2};
}
