// Other copies of the program, which paint, think and play the lab's games beside the page.

const SHARED = navigator.hardwareConcurrency > 2 ? 3 : 2;

let program;
let count = 0;
const idle = [];
const waiting = [];
/** The workers of long work, by its number. */
const busy = new Map();

function hire() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.postMessage({ program });
  return worker;
}

export function hireWorkers(compiled) {
  program = compiled;
  idle.push(...Array.from({ length: SHARED }, hire));
}

function assign(worker, { name, work, hear }, onEnd) {
  const pass = (kind, bytes = new Uint8Array()) => {
    if (kind === "done" || kind === "crash") onEnd(kind);
    hear(kind, bytes);
  };
  worker.onmessage = ({ data }) => pass(...data);
  worker.onerror = () => pass("crash");
  worker.postMessage({ name, work }, [work.buffer]);
}

function share() {
  while (idle.length && waiting.length) {
    const worker = idle.pop();
    assign(worker, waiting.shift(), (kind) => {
      if (kind === "crash") worker.terminate();
      idle.push(kind === "crash" ? hire() : worker);
      share();
    });
  }
}

export function sendWork(name, bytes, isLong, hear) {
  const [number, task] = [++count, { name, work: bytes.slice(), hear }];
  if (isLong) {
    busy.set(number, hire());
    assign(busy.get(number), task, () => stopWork(number));
  } else {
    waiting.push(task);
    share();
  }
  return number;
}

export function stopWork(number) {
  const worker = busy.get(number);
  if (worker) Object.assign(worker, { onmessage: null }).terminate();
  busy.delete(number);
}

export function tell(kind, bytes) {
  if (!globalThis.document) postMessage([kind, bytes.slice()]);
}
