// Keeps one build of the site whole, in a cache of its own. It never touches the player's storage.
//
// The page names its files in folders that are named after their content. So a page of an older
// build goes on getting its own files, for as long as their cache is kept.

/** @type {{name: string, files: Record<string, string>}} With each file's hash. */
const BUILD = JSON.parse("{}"); // The build fills this in.

/** @type {any} TypeScript cannot check a window's scripts and a service worker's together. */
const worker = self;
/** @type {string} Other sites may share this origin, and its caches. */
const ROOT = worker.registration.scope;
const PREFIX = `puzzles ${ROOT} `;
const CACHE = PREFIX + BUILD.name;
const PAGE = `${ROOT}index.html`;

/** If this fails, the older build stays in charge. */
async function install() {
  await fillCache();
  await worker.skipWaiting();
}

/** Adds what the cache lacks. It fails, and adds nothing, unless every file is this build's. */
async function fillCache() {
  const files = (await missing()).map((address) =>
    address === PAGE ? fetchPage() : fetchFile(address),
  );
  const all = await Promise.all(files);
  const cache = await caches.open(CACHE);
  await Promise.all(all.map(({ address, response }) => cache.put(address, response)));
}

/** The browser, or another site on this origin, may empty a cache at any time. */
async function missing() {
  const requests = (await caches.has(CACHE)) ? await (await caches.open(CACHE)).keys() : [];
  const kept = new Set(requests.map(({ url }) => url));
  const wanted = [PAGE, ...Object.keys(BUILD.files).map((path) => ROOT + path)];
  return wanted.filter((address) => !kept.has(new URL(address).href));
}

/** @param {string} address */
async function fetchFile(address) {
  const path = address.slice(ROOT.length);
  const integrity = BUILD.files[path];
  const get = (/** @type {RequestCache} */ cache) => fetch(address, { cache, integrity });
  const kept = path.includes("/") && (await caches.match(address));
  return { address, response: kept || (await get("force-cache").catch(() => get("reload"))) };
}

/** A host may add to the page or redirect it, so it is known by the build that it names. */
async function fetchPage() {
  const text = await (await fetch(PAGE, { cache: "reload" })).text();
  if (!text.includes(BUILD.name)) throw new Error("the host has the page of another build");
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  return { address: PAGE, response: new Response(text, { headers }) };
}

/** @param {Request} request */
async function respond(request) {
  const path = request.url.split(/[?#]/)[0];
  const address = path === ROOT ? PAGE : path;
  const own = await caches.match(address, { cacheName: CACHE, ignoreVary: true });
  return own ?? (await caches.match(address, { ignoreVary: true })) ?? fetch(request);
}

/** @param {string} name The build of a page that has just started. */
async function dropOtherBuilds(name) {
  const others = (await caches.keys()).filter((key) => key.startsWith(PREFIX) && key !== CACHE);
  /** @type {{url: string}[]} */
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const { installing, waiting } = worker.registration;
  const isAlone = pages.filter(({ url }) => url.startsWith(ROOT)).length === 1;
  if (name !== BUILD.name || !isAlone || installing || waiting) return;
  await Promise.all(others.map((key) => caches.delete(key)));
}

/**
 * Tells a page whether the site is whole in the cache, once what had gone is fetched again.
 * @param {MessageEvent<string>} message It names the page's build. Older pages send no port.
 */
async function answerPage({ data: name, ports: [port] }) {
  const isWhole = await fillCache()
    .then(async () => !(await missing()).length)
    .catch(() => false);
  port?.postMessage(isWhole);
  if (isWhole) await dropOtherBuilds(name);
}

/** @type {(type: string, listener: (event: any) => void) => void} */
const on = (type, listener) => worker.addEventListener(type, listener);
on("install", (event) => event.waitUntil(install()));
on("activate", (event) => event.waitUntil(worker.clients.claim()));
on("message", (event) => event.waitUntil(answerPage(event)));
on("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(ROOT)) event.respondWith(respond(event.request));
});
