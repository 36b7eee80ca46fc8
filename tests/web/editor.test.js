// The editor's page. It is one canvas, so the tests know where things are in a window of 1366 by 768.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {after, test} from 'node:test';
import {PHONE, fingers, folder, frames, launch, middleOf, open, pounce, profile, until, write} from './browser.js';

const NEW_PROJECT = {x: 100, y: 168};
const EVENTS = {x: 38, y: 218};
const KEY_HAT = {x: 105, y: 215};
const MOTION = {x: 38, y: 112};
const MOVE = {x: 105, y: 145};
const CANVAS = {x: 450, y: 250};
const BELOW_IT = {x: 450, y: 285};
const SHARE = {x: 443, y: 24};

const editor = path.join(folder, 'editor.html');
pounce('web-editor', editor);
const browser = await launch();
after(() => browser.close());

async function ready(page) {
  await page.locator('#cover').waitFor({state: 'hidden'});
  await frames(page, 5);
  return page;
}

async function click(page, {x, y}) {
  await page.mouse.move(x, y);
  await frames(page, 2);
  await page.mouse.click(x, y);
  await page.waitForTimeout(400);
  await frames(page, 5);
}

async function press(page, keys) {
  await page.keyboard.press(keys);
  await frames(page, 5);
}

/** Each step is a function of a place. */
async function drag(page, from, to, [down, move, up]) {
  for (const step of [() => down(from), () => move({x: from.x + 60, y: from.y}), () => move(to), () => up(to)]) {
    await step();
    await frames(page, 4);
  }
}

function mouse(page) {
  const move = ({x, y}) => page.mouse.move(x, y);
  return [(at) => move(at).then(() => frames(page, 2)).then(() => page.mouse.down()), move, () => page.mouse.up()];
}

async function newProject(context) {
  const page = await ready(await open(context, editor));
  await click(page, NEW_PROJECT);
  return page;
}

async function paste(page, text) {
  await click(page, CANVAS);
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text', text);
    document.activeElement.dispatchEvent(new ClipboardEvent('paste', {clipboardData, bubbles: true}));
  }, text);
  await frames(page, 5);
}

/** Agrees to the dialog that is open, and returns the file that comes of it. */
async function download(page) {
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, 'Enter')]);
  const saved = path.join(fs.mkdtempSync(path.join(folder, 'download-')), file.suggestedFilename());
  await file.saveAs(saved);
  return saved;
}

/** Saves the project, and returns its sprite's scripts. */
async function scripts(page) {
  await press(page, 'Control+Shift+S');
  const saved = await download(page);
  pounce('convert', saved, `${saved}-folder`);
  const files = fs.readdirSync(`${saved}-folder`).filter((name) => name.endsWith('.blocks'));
  const text = files.map((name) => fs.readFileSync(path.join(`${saved}-folder`, name), 'utf8')).join('');
  return text.replace(/\/\/@.*\n/g, '').trim();
}

test('a game is dragged together, outlasts a reload, is shared, and plays by touch', async (t) => {
  assert.ok(fs.statSync(editor).size < 25e6);
  const page = await newProject(await profile(browser, t));
  await click(page, EVENTS);
  await drag(page, KEY_HAT, CANVAS, mouse(page));
  await click(page, MOTION);
  await drag(page, MOVE, BELOW_IT, mouse(page));

  const asked = [];
  page.on('dialog', (dialog) => asked.push(dialog.type()) && dialog.accept());
  await page.reload();
  await press(await ready(page), 'Enter');
  assert.deepEqual(asked, ['beforeunload']);

  await click(page, SHARE);
  const game = await open(await profile(browser, t, PHONE), await download(page));
  await game.getByLabel('Play').tap();
  await frames(game, 10);
  await (await fingers(game))('touchStart', await middleOf(game, 'space'));
  await until(game, (now) => now.targets[1].x >= 10);
});

test('a finger drags a block', async (t) => {
  const page = await newProject(await profile(browser, t, {hasTouch: true}));
  const touch = await fingers(page);
  await drag(page, MOVE, CANVAS, [(at) => touch('touchStart', at), (at) => touch('touchMove', at), () => touch('touchEnd')]);
  assert.equal(await scripts(page), 'move (10) steps');
});

test('two tabs keep their own work', async (t) => {
  const context = await profile(browser, t);
  const first = await newProject(context);
  await paste(first, 'say [第一]');
  await first.waitForTimeout(3500);
  const second = await newProject(context);
  await paste(second, 'say [second]');
  await second.waitForTimeout(3500);
  assert.equal(await scripts(second), 'say [second]');
  await first.close();
  const third = await ready(await open(context, editor));
  await press(third, 'Enter');
  assert.equal(await scripts(third), 'say [第一]');
});

test('a dropped file opens, and its runaway script leaves the editor answering', async (t) => {
  const text = 'when flag clicked\nspin\n\ndefine spin :: warp\nforever\n  turn right (1) degrees\nend';
  const page = await ready(await open(await profile(browser, t), editor));
  const devtools = await page.context().newCDPSession(page);
  const data = {items: [], files: [write('spin.blocks', text)], dragOperationsMask: 1};
  for (const type of ['dragEnter', 'dragOver', 'drop']) await devtools.send('Input.dispatchDragEvent', {type, ...CANVAS, data});
  await page.waitForTimeout(1000);
  await press(page, 'Control+Enter');
  assert.equal(await scripts(page), text);
});

test('storage that is refused or full is said', async (t) => {
  const refusing = await profile(browser, t);
  await refusing.addInitScript(() => Object.defineProperty(window, 'indexedDB', {value: undefined}));
  await (await open(refusing, editor)).getByText('does not let Pounce keep your work').waitFor();

  const page = await newProject(await profile(browser, t));
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('', 'QuotaExceededError');
    };
  });
  await paste(page, 'show');
  await page.getByText('storage is full').waitFor();
});
