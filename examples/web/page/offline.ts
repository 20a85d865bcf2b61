// The service worker, which keeps a copy of the page for when there is no network.

/** `build.js` fills these in. The hash changes with any file, and so installs a new copy. */
declare const BUILD: { hash: string; files: string[] };

type Lasting = Event & { waitUntil(work: Promise<unknown>): void };
type Fetching = Event & { request: Request; respondWith(response: Promise<Response>): void };
const worker = self as unknown as {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
};

/** Other sites may share the origin, and so the list of caches. */
const PREFIX = `shogi ${worker.registration.scope} `;
const CACHE = PREFIX + BUILD.hash;

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(BUILD.files.map((it) => new Request(it, { cache: "no-cache" })));
  await worker.skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((it) => it.startsWith(PREFIX) && it !== CACHE);
  await Promise.all([worker.clients.claim(), ...old.map((it) => caches.delete(it))]);
}

/** The network comes first, so that a visitor who is online always has the latest page. */
async function answer(request: Request): Promise<Response> {
  const fresh = await fetch(request).catch(() => Response.error());
  if (fresh.type !== "error" && fresh.status < 500) return fresh;
  const url = request.url.replace(/index\.html(?=$|[?#])/, "");
  return (
    (await caches.match(url, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true })) ?? fresh
  );
}

addEventListener("install", (event) => (event as Lasting).waitUntil(install()));
addEventListener("activate", (event) => (event as Lasting).waitUntil(activate()));
addEventListener("fetch", (event) =>
  (event as Fetching).respondWith(answer((event as Fetching).request)),
);

export {};
