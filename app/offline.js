// The service worker. It serves one build whole, from a cache that it fills at the first visit.
// `cargo xtask` puts three constants in front of this: `BUILD`; `FILES`, each file's name with its hash; and
// `ON_DEMAND`, the names of the large files that are stored only once they have been used.

const FAMILY = `sealbook ${registration.scope} `;
const CACHE = FAMILY + BUILD;
const ADDRESSES = new Map(Object.keys(FILES).map((name) => [new URL(name, registration.scope).href, name]));
ADDRESSES.set(registration.scope, "index.html");

// With the hashes, a site that is only half uploaded is refused, and the build before it stays.
const checked = (name) => new Request(name, { integrity: FILES[name], cache: "no-cache" });

async function store() {
  const wanted = [];
  for (const name of Object.keys(FILES)) {
    // What worked offline in the build before must still do so after an update.
    if (!ON_DEMAND.includes(name) || (await caches.match(name))) wanted.push(name);
  }
  await (await caches.open(CACHE)).addAll(wanted.map(checked));
}

async function find(name) {
  const stored = await caches.match(name, { cacheName: CACHE });
  if (stored || !ON_DEMAND.includes(name)) return stored;
  const cache = await caches.open(CACHE);
  // This fails if the disk is full or the host has a newer build. The file is then fetched without being kept.
  await cache.add(checked(name)).catch(() => {});
  return cache.match(name);
}

async function takeOver() {
  const outdated = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await clients.claim();
}

async function serve(request, name) {
  // A new build takes over when the only tab is reloaded. Another tab could yet start its worker.
  const isReload = request.mode === "navigate" && ["no-cache", "reload"].includes(request.cache);
  if (isReload && registration.waiting && (await clients.matchAll()).length < 2) {
    registration.waiting.postMessage("take over");
    return new Response("", { headers: { "Content-Type": "text/html", Refresh: "0" } });
  }
  const stored = await find(name);
  // A host may redirect index.html, and a browser shows no page that says it was redirected.
  return stored ? new Response(stored.body, stored) : fetch(request);
}

addEventListener("install", (event) => event.waitUntil(store()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("message", () => skipWaiting());
addEventListener("fetch", (event) => {
  const name = ADDRESSES.get(event.request.url.split(/[?#]/)[0]);
  if (name && event.request.method === "GET") event.respondWith(serve(event.request, name));
});
