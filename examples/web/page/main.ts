// Starts the page once its WebAssembly has loaded, or says why it cannot.

const loading = document.getElementById("loading");
try {
  const { start } = await import("./shell/App");
  loading?.remove();
  start();
} catch (why) {
  loading?.replaceChildren(`The page could not start. It needs WebAssembly with SIMD. ${why}`);
}

export {};
