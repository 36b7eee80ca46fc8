// A game's page.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {after, test} from 'node:test';
import {
  PHONE, difference, fingers, folder, frames, launch, middleOf, open, pageOf, pounce, profile, root, until, variables, write,
} from './browser.js';

const browser = await launch();
after(() => browser.close());

async function play(context, file) {
  const page = await open(context, file);
  await page.getByLabel('Play').click();
  return page;
}

for (const game of ['mossbell', 'platformer', 'runner', 'shooter', 'cat-adventure']) {
  test(`${game} is won in a small page, with the desktop's hash`, async (t) => {
    const [file, replay] = [pageOf(game), path.join(root, `tests/replays/${game}.input`)];
    pounce('convert', game, `${game}.pounce`);
    assert.ok(fs.statSync(file).size - fs.statSync(path.join(folder, `${game}.pounce`)).size < 5e6);
    const input = fs.readFileSync(replay, 'utf8');
    const ticks = Math.max(...input.match(/^\d+/gm).map(Number)) + 600;
    const desktop = JSON.parse(pounce('run', game, '--headless', '--json', '--input', replay, '--frames', `${ticks}`));
    const page = await open(await profile(browser, t), file);
    const run = await page.evaluate(async (options) => (await window.pounce).headless(options), {input, frames: ticks});
    assert.deepEqual([variables(run).won, run.state_hash], [1, desktop.state_hash]);
  });
}

test('hot scripts are compiled in the page, and give the same results', async (t) => {
  pounce('convert', 'runner', 'plain-runner.sb3');
  for (const [project, least] of [[path.join(root, 'tests/web/hot.blocks'), 1], ['plain-runner.sb3', 5]]) {
    const desktop = JSON.parse(pounce('run', project, '--headless', '--json', '--frames', '600', '--tier', 'interpreter'));
    const page = await open(await profile(browser, t), pageOf(project));
    const [run, made] = await page.evaluate(async () => {
      const [game, {Module}, made] = [await window.pounce, WebAssembly, []];
      WebAssembly.Module = function (bytes) {
        made.push(WebAssembly.validate(bytes));
        return new Module(bytes);
      };
      return [await game.headless({frames: 600}), made];
    });
    assert.ok(made.length >= least && made.every(Boolean), `${project}: ${made}`);
    assert.deepEqual([run.state_hash, run.warnings], [desktop.state_hash, desktop.warnings]);
  }
});

test('the stage looks as on the desktop, and again after the graphics are lost', async (t) => {
  const scripts = write('still.blocks', `when flag clicked\npen down\nmove (90) steps\nturn right (30) degrees
    set [color v] effect to (60)\nsay [Hello 你好]`);
  pounce('run', scripts, '--headless', '--screenshot', 'still.png');
  const page = await play(await profile(browser, t, {viewport: {width: 480, height: 404}}), pageOf(scripts));
  await until(page, ({says}) => says.length === 1);
  const compare = async () => {
    await frames(page, 10);
    const shown = await page.screenshot({clip: {x: 0, y: 44, width: 480, height: 360}});
    assert.ok(difference(shown, fs.readFileSync(path.join(folder, 'still.png'))) < 0.004);
  };
  await compare();
  const lost = await page.$('canvas');
  await lost.evaluate((canvas) => canvas.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext());
  await page.waitForFunction((canvas) => !canvas.isConnected, lost);
  await page.waitForTimeout(2000);
  await compare();
});

test("egui's shader is compiled without its slow options", async (t) => {
  const context = await profile(browser, t);
  await context.addInitScript(() => {
    const {compileShader} = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.compileShader = function (shader) {
      (window.shaders ??= []).push(this.getShaderSource(shader));
      compileShader.call(this, shader);
    };
  });
  const page = await play(context, pageOf(write('shown.blocks', 'show')));
  const shaders = (await page.evaluate(() => window.shaders)).filter((source) => source.includes('vec4 sample_texture'));
  assert.ok(shaders.length > 0 && shaders.every((source) => source.match(/^ +uint \w+ = 0u;/gm).length === 2));
});

test("a costume's Chinese text looks as on the desktop, and adds little to the page", async (t) => {
  write('sign/sign.svg', '<svg viewBox="0 0 400 120"><text y="90" font-size="90">小猫&#x5feb;跑</text></svg>');
  write('sign/project.toml', "format = 1\n[[sprite]]\nname = 'Sign'\ncostumes = ['sign.svg']");
  pounce('run', 'sign', '--headless', '--screenshot', 'sign.png');
  const file = pageOf('sign');
  assert.ok(fs.statSync(file).size < 5e6 && fs.readFileSync(file).includes('data-part="font"'));
  const page = await play(await profile(browser, t, {viewport: {width: 480, height: 404}}), file);
  await frames(page, 10);
  const shown = await page.screenshot({clip: {x: 0, y: 44, width: 480, height: 360}});
  assert.ok(difference(shown, fs.readFileSync(path.join(folder, 'sign.png'))) < 0.004);
});

test("a project's name and words stay text", async (t) => {
  const name = '</title></script><img src=x onerror="window.ran=1"> 猫 $& &amp;';
  write('odd/project.toml', `format = 1\nname = '${name}'\nabout = '<!--${name}'`);
  const page = await open(await profile(browser, t), pageOf('odd'));
  await page.getByLabel('Play').waitFor();
  assert.deepEqual([await page.textContent('h1'), await page.textContent('#about')], [name, `<!--${name}`]);
  assert.equal(await page.evaluate(() => document.images.length + (window.ran ?? 0)), 0);
});

test('a question takes typed and composed text, a sound plays, and a saved value outlasts a reload', async (t) => {
  write('ask/pop.wav', fs.readFileSync(path.join(root, 'tests/sounds/tone.ogg')));
  write('ask/project.toml', "format = 1\n[[sprite]]\nname = 'Cub'\nscripts = 'cub.blocks'\nsounds = ['pop.wav']");
  write('ask/cub.blocks', `when flag clicked\nset [before v] to (saved [name])\nask [Name?] and wait
    save (answer) as [name]\nstart sound (pop v)\nset [after v] to (answer)`);
  const context = await profile(browser, t);
  await context.addInitScript(() => (AudioBufferSourceNode.prototype.start = () => (window.sounded = true)));
  const page = await play(context, pageOf('ask'));
  await page.waitForFunction(() => document.activeElement.tagName !== 'CANVAS');
  await page.keyboard.type('Ada');
  const devtools = await context.newCDPSession(page);
  await devtools.send('Input.imeSetComposition', {text: 'mao', selectionStart: 3, selectionEnd: 3});
  await devtools.send('Input.insertText', {text: '猫'});
  await frames(page, 5);
  await page.keyboard.press('Enter');
  await until(page, (now) => variables(now).after === 'Ada猫');
  await page.waitForFunction(() => window.sounded);
  await page.waitForTimeout(500);
  await page.reload();
  await page.getByLabel('Play').click();
  await until(page, (now) => variables(now).before === 'Ada猫');
});

const STEERED = `every tick\nset [held v] to (join <key (right arrow v) pressed?> <key (space v) pressed?>)`;

test('two fingers hold two buttons, upright and sideways', async (t) => {
  const page = await open(await profile(browser, t, PHONE), pageOf(write('steered.blocks', STEERED)));
  await page.getByLabel('Play').tap();
  const touch = await fingers(page);
  for (const size of [PHONE.viewport, {width: 760, height: 390}]) {
    await page.setViewportSize(size);
    await frames(page, 10);
    await touch('touchStart', await middleOf(page, 'right arrow'), await middleOf(page, 'space'));
    await until(page, (now) => variables(now).held === 'truetrue');
    await touch('touchEnd');
    await until(page, (now) => variables(now).held === 'falsefalse');
  }
});

test('a gamepad starts the game and steers it', async (t) => {
  const page = await open(await profile(browser, t), pageOf(write('steered.blocks', STEERED)));
  await page.getByLabel('Play').waitFor();
  await page.evaluate(() => (navigator.getGamepads = () => [null, {axes: [1, 0], buttons: [{pressed: true}]}]));
  await until(page, (now) => variables(now).held === 'truetrue');
});

test('blocks nested to the limit run, and a runaway script leaves the page answering', async (t) => {
  const deep = `when flag clicked\nset [n v] to ${'('.repeat(590)}(0)${' + (1))'.repeat(590)}\nspin`;
  const scripts = write('deep.blocks', `${deep}\n\ndefine spin :: warp\nforever\nchange [turns v] by (1)`);
  const page = await play(await profile(browser, t), pageOf(scripts));
  const first = variables(await until(page, (now) => variables(now).turns > 0));
  await until(page, (now) => variables(now).turns > first.turns);
  assert.equal(first.n, 590);
});

test('a page that was cut short says so', async (t) => {
  const whole = fs.readFileSync(pageOf(write('cut.blocks', 'show')));
  const page = await open(await profile(browser, t), write('cut.html', whole.subarray(0, whole.length - 9000)));
  await page.getByText('was not copied whole').waitFor();
});
