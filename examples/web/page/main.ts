// Starts the page once its WebAssembly has loaded, or says why it cannot.

import { t } from "./library/language";

const loading = document.getElementById("loading");
loading?.replaceChildren(t("Setting up the board…", "駒を並べています…"));
try {
  const { start } = await import("./shell/App");
  loading?.remove();
  start();
} catch (why) {
  const message = t(
    "The page could not start. It needs WebAssembly with SIMD.",
    "ページを起動できませんでした。SIMD に対応した WebAssembly が必要です。",
  );
  loading?.replaceChildren(`${message} ${why}`);
}

// Browsers offer this only to HTTPS and to loopback. Elsewhere the page needs the network to load.
navigator.serviceWorker?.register("offline.js").catch(() => {});
