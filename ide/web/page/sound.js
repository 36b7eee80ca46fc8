// Plays sounds with Web Audio. A browser lets it begin only after a click, a tap or a key.
/* exported makeSound, playSound, allowSound */

/** The slowest and fastest rates that every browser takes for a sound. */
const [LEAST_RATE, MOST_RATE] = [8000, 96_000];
/** A change takes about this many seconds, so that it does not click. */
const GLIDE = 0.004;

/** @type {AudioContext | undefined} */
let speakers;

function allowSound() {
  speakers ??= new AudioContext();
  // A tab that is not in front runs no scripts, so its music waits too.
  (document.hidden ? speakers.suspend() : speakers.resume()).catch(console.warn);
}

for (const type of ['pointerup', 'keydown']) addEventListener(type, allowSound, true);
document.addEventListener('visibilitychange', () => speakers && allowSound());

/**
 * @typedef {{buffer: AudioBuffer, speed: number}} Sound `speed` makes up for a rate that the browser does not take.
 * @param {Float32Array<ArrayBuffer>} left
 * @param {Float32Array<ArrayBuffer>} right
 * @param {number} rate
 * @returns {Sound | undefined}
 */
function makeSound(left, right, rate) {
  if (left.length === 0) return undefined;
  const sampleRate = Math.min(Math.max(rate, LEAST_RATE), MOST_RATE);
  const buffer = new AudioBuffer({length: left.length, numberOfChannels: 2, sampleRate});
  buffer.copyToChannel(left, 0);
  buffer.copyToChannel(right, 1);
  return {buffer, speed: rate / sampleRate};
}

/**
 * @param {Sound} sound
 * @param {number} position In seconds.
 * @param {number} volume From 0 to 1.
 * @param {number} pan From -1 to 1.
 * @param {number} speed
 * @param {boolean} loop
 */
function playSound(sound, position, volume, pan, speed, loop) {
  const context = speakers;
  if (context?.state !== 'running') return undefined;
  const source = new AudioBufferSourceNode(context, {buffer: sound.buffer, playbackRate: speed * sound.speed, loop});
  const [loudness, panner] = [new GainNode(context, {gain: volume}), new StereoPannerNode(context, {pan})];
  source.connect(loudness).connect(panner).connect(context.destination);
  source.start(0, position * sound.speed);
  const voice = {
    isOver: false,
    /** @type {(volume: number, pan: number, speed: number) => void} */
    adjust(volume, pan, speed) {
      loudness.gain.setTargetAtTime(volume, context.currentTime, GLIDE);
      panner.pan.setTargetAtTime(pan, context.currentTime, GLIDE);
      source.playbackRate.value = speed * sound.speed;
    },
    stop() {
      loudness.gain.setTargetAtTime(0, context.currentTime, GLIDE);
      source.stop(context.currentTime + 5 * GLIDE);
    },
  };
  source.onended = () => {
    voice.isOver = true;
    panner.disconnect();
  };
  return voice;
}
