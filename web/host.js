// All that the program asks of the page: see `src/browser.rs`. Workers load this too, so no module
// here touches the page until it is called.

import { stop } from "./curtain.js";

export { address, endFrame, pickFile, pickedFile } from "./input.js";
export { onNews, takeNews } from "./news.js";
export { fileFacts, listFiles, readFile, removeFile, writeFile } from "./store.js";
export { sendWork, stopWork, tell } from "./workers.js";

export function later(milliseconds, call) {
  setTimeout(call, milliseconds);
}

let limiter;

export function playSound(samples, sampleRate, gain) {
  // A browser plays nothing until the page has been touched, and would then play it all at once.
  if (navigator.userActivation?.hasBeenActive === false) return;
  if (!limiter) {
    limiter = new DynamicsCompressorNode(new AudioContext(), { threshold: -3, knee: 0, ratio: 20, attack: 0 });
    limiter.connect(limiter.context.destination);
    for (const kind of ["pointerup", "keydown"]) addEventListener(kind, () => limiter.context.resume());
  }
  const { context } = limiter;
  if (context.state !== "running" || !samples.length) return;
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  buffer.copyToChannel(samples, 0);
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(new GainNode(context, { gain })).connect(limiter);
  source.start();
}

export const isInspected = () => "sight" in globalThis;

export function report(json) {
  globalThis.sight = json;
}

export function crash(cause) {
  console.error(cause);
  if (globalThis.document) stop(`The game has crashed. Reload, and Continue brings your game back.\n\n${cause}`);
}
