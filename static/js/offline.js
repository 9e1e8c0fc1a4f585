// Keeps a copy of the entry form for service-worker.js. Browsers allow that only over HTTPS and on localhost.

const CACHE = "nenkan";
const ENTRY_FORM = new URL("/hanchan/new/", location).href;

async function keepCopy() {
  const page = location.origin + location.pathname + location.search;
  // In the browser's own cache the copy would replace the page, and the back button would show it.
  const copy = await fetch(page, { headers: { "Offline-Copy": "1" }, redirect: "error", cache: "no-store" });
  if (!copy.ok) return;
  const loaded = performance.getEntriesByType("resource").map((entry) => entry.name);
  const files = [...new Set(loaded.filter((url) => url.startsWith(`${location.origin}/static/`)))];
  const cache = await caches.open(CACHE);
  await cache.addAll(files);
  await cache.put(page, copy);
  const wanted = [ENTRY_FORM, page, ...files];
  for (const kept of await cache.keys()) if (!wanted.includes(kept.url)) await cache.delete(kept);
}

if (navigator.serviceWorker) {
  // The copy holds the members' names, so it goes when the sign-in does.
  if (!document.getElementById("outbox")) caches.delete(CACHE);
  if (document.getElementById("entry")) {
    // Without a connection, the last copy stays.
    addEventListener("load", () => navigator.serviceWorker.register("/service-worker.js").then(keepCopy).catch(() => {}));
  }
}
