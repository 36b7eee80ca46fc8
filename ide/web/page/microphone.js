// Listens to the microphone, once the browser has been allowed to.
/* exported openMicrophone */

function openMicrophone() {
  const context = new AudioContext();
  /** @type {number[]} */
  let heard = [];
  const microphone = {
    hasFailed: false,
    rate: context.sampleRate,
    takeSamples() {
      const samples = Float32Array.from(heard);
      heard = [];
      return samples;
    },
    close() {
      context.close().catch(console.warn);
      listening.then((stream) => stream?.getTracks().forEach((track) => track.stop()));
    },
  };
  const listen = async () => {
    const stream = await navigator.mediaDevices.getUserMedia({audio: true});
    if (context.state === 'closed') return stream;
    // A worklet's module cannot be loaded by a page that was opened from a disk.
    const tap = context.createScriptProcessor(4096, 1, 1);
    tap.onaudioprocess = (event) => heard.push(...event.inputBuffer.getChannelData(0));
    context.createMediaStreamSource(stream).connect(tap).connect(context.destination);
    return stream;
  };
  const listening = listen().catch(() => {
    microphone.hasFailed = true;
    return undefined;
  });
  return microphone;
}
