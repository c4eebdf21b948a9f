// The service worker. It keeps one release whole, and a visit that finds a newer one fetches that
// for the next.

const RELEASE = "@APP@";
const FILES = [@FILES@];
const PREFIX = `emptychair ${registration.scope} `;

addEventListener("install", (event) => event.waitUntil(install()));

async function install() {
  // What is under the release's name never changes, so the browser's own copy of that will do.
  const request = (file) => new Request(file, { cache: file.startsWith(RELEASE) ? "default" : "reload" });
  await (await caches.open(PREFIX + RELEASE)).addAll(FILES.map(request));
  await skipWaiting();
}

addEventListener("activate", (event) => event.waitUntil(activate()));

async function activate() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + RELEASE);
  // An open page may still start a worker from the last of them.
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await clients.claim();
}

addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

async function answer(request) {
  const options = { ignoreSearch: true, ignoreVary: true };
  const own = await caches.match(request, { ...options, cacheName: PREFIX + RELEASE });
  return own ?? (await caches.match(request, options)) ?? fetch(request);
}
