// Shows the gallery, or loads the program and starts what the address asks for.

/** @typedef {typeof import("./sandbox.js")} Sandbox */

const address = new URLSearchParams(location.search);

/** @param {string} selector */
function element(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** @param {string} name */
async function download(name) {
  const { ok, status, body, headers } = await fetch(name);
  if (!ok || !body) {
    throw new Error(`${name} could not be fetched: ${status}`);
  }
  return { body, length: Number(headers.get("Content-Length")) };
}

/**
 * Imports the script that binds the program to the browser.
 * @returns {Promise<Sandbox>}
 */
async function importBindings() {
  const { body } = await download("sandbox.js.bin");
  const text = await new Response(body.pipeThrough(new DecompressionStream("gzip"))).text();
  // A module that is made from a blob has no folder to find its own imports in.
  const script = text.replaceAll(
    /from ["'](\.\/.*)["']/g,
    (_, path) => `from ${JSON.stringify(new URL(path, location.href))}`,
  );
  return import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
}

/** @returns {Promise<Sandbox>} */
async function load() {
  const { body, length } = await download("sandbox.wasm.bin");
  let arrived = 0;
  const progress = new TransformStream({
    transform(chunk, stream) {
      arrived += chunk.length;
      if (length > 0) {
        element("progress").setAttribute("value", String(arrived / length));
      }
      stream.enqueue(chunk);
    },
  });
  const program = body.pipeThrough(progress).pipeThrough(new DecompressionStream("gzip"));
  const sandbox = await importBindings();
  const headers = { "Content-Type": "application/wasm" };
  await sandbox.default({ module_or_path: new Response(program, { headers }) });
  return sandbox;
}

/**
 * @param {Sandbox} sandbox
 * @param {string} name
 */
function startDemo(sandbox, name) {
  const time = address.has("time") ? Number(address.get("time")) : undefined;
  if (time !== undefined && !(time >= 0 && time <= 1e9)) {
    throw new Error("A time is a number of seconds from 0 to 1e9.");
  }
  sandbox.demo(name, time);

  const button = element("#tools button");
  button.before(...document.querySelectorAll(`#demo-${CSS.escape(name)} nav a`));
  button.hidden = false;
  button.addEventListener("click", () => {
    element("dialog pre").textContent ||= sandbox.trace(name);
    /** @type {HTMLDialogElement} */ (element("dialog")).showModal();
  });
  element("#tools").hidden = time !== undefined;
}

async function start() {
  const [sandbox, demo, game] = [await load(), address.get("demo"), address.get("play")];
  if (demo !== null) {
    startDemo(sandbox, demo);
  } else if (game !== null) {
    sandbox.play(game);
    element("#tools").hidden = false;
  } else {
    sandbox.edit();
  }
  // Compiling shaders can take longer than the download.
  new MutationObserver(() => (element("#status").hidden = true)).observe(element("canvas"), {
    attributeFilter: ["data-drawn"],
  });
}

if (["demo", "play", "editor"].some((key) => address.has(key))) {
  element("#stage").hidden = false;
  start().catch((error) => (element("#status").textContent = error.message));
} else {
  element("#gallery").hidden = false;
}
