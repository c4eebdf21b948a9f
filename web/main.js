// Fetches the program and the player's files, and starts the game.

import init, { start } from "./emptychair.js";
import { showProgress, stop } from "./curtain.js";
import { listen } from "./input.js";
import { openStore } from "./store.js";
import { hireWorkers } from "./workers.js";

const canvas = document.querySelector("canvas");

function hasWebGL2() {
  const trial = document.createElement("canvas").getContext("webgl2");
  trial?.getExtension("WEBGL_lose_context")?.loseContext();
  return Boolean(trial);
}

// It is gzipped beforehand, since not every host would do that.
async function fetchProgram() {
  const response = await fetch(new URL("emptychair.bin", import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  let received = 0;
  const counter = new TransformStream({
    transform(bytes, out) {
      showProgress((received += bytes.length) / canvas.dataset.bytes);
      out.enqueue(bytes);
    },
  });
  const body = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(body, { headers: { "Content-Type": "application/wasm" } }));
}

async function load() {
  if (!hasWebGL2()) {
    return stop("This browser offers no WebGL2, which the game needs to draw. Switch on its graphics acceleration, or try a recent Chrome, Edge, Firefox or Safari.");
  }
  canvas.addEventListener("webglcontextlost", () =>
    stop("The browser has taken its graphics away from the game. Reload, and Continue brings your game back."));
  const [program] = await Promise.all([fetchProgram(), openStore()]);
  hireWorkers(program);
  await init({ module_or_path: program });
  listen(canvas);
  start();
  // Without it the game still plays, though not offline.
  navigator.serviceWorker?.register("offline.js").catch(() => {});
}

load().catch((error) => stop(`The game could not be loaded: ${error.message}`));
