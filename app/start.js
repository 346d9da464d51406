// Chooses the build to start: on a first visit to the home screen the small welcome, and otherwise the whole page.

// `cargo xtask` writes the hashed names of the page's files into index.html.
const [script, binary] = JSON.parse(document.getElementById("page-files").textContent);
window.startPage = async () => {
  const page = await import(script);
  await page.default({ module_or_path: binary });
  await page.start();
};

// A name that outlasts a reload, under which the worker keeps this tab's files. A duplicated tab inherits the session's
// storage while the first is still open, and takes a new name.
function nameTab() {
  const fresh = crypto.getRandomValues(new Uint32Array(2)).join("-");
  try {
    const isDuplicate = sessionStorage.getItem("sealbook/tab-is-open") && !document.wasDiscarded;
    const name = (!isDuplicate && sessionStorage.getItem("sealbook/tab")) || fresh;
    sessionStorage.setItem("sealbook/tab", name);
    const markOpen = () => sessionStorage.setItem("sealbook/tab-is-open", "yes");
    markOpen();
    addEventListener("pageshow", markOpen);
    addEventListener("pagehide", () => sessionStorage.removeItem("sealbook/tab-is-open"));
    return name;
  } catch {
    // The browser blocks storage, so nothing outlasts a reload anyway.
    return fresh;
  }
}
document.documentElement.dataset.tab = nameTab();

async function isFirstVisit() {
  if (location.hash.length > 2 || navigator.serviceWorker?.controller) return false;
  return (await indexedDB.databases()).length === 0;
}

async function welcome() {
  const glue = Object.assign(document.createElement("script"), { src: "./welcome.js" });
  await new Promise((onload, onerror) => document.head.append(Object.assign(glue, { onload, onerror })));
  await wasm_bindgen({ module_or_path: "./welcome_bg.wasm" });
}

await ((await isFirstVisit().catch(() => false)) ? welcome() : startPage());
// Only now, so that the site's other files do not hold up the first screen.
navigator.serviceWorker?.register("./offline.js");
