// Shows the gallery, or loads the program and starts what the address asks for.

/** @typedef {typeof import("./sandbox.js")} Sandbox */

const address = new URLSearchParams(location.search);

/** @param {string} selector */
function element(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** @returns {Promise<Sandbox>} */
async function load() {
  const response = await fetch("sandbox.wasm.bin");
  if (!response.ok || !response.body) {
    throw new Error(`sandbox.wasm.bin could not be fetched: ${response.status}`);
  }
  const length = Number(response.headers.get("Content-Length"));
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
  const program = response.body.pipeThrough(progress).pipeThrough(new DecompressionStream("gzip"));
  const sandbox = await import("./sandbox.js");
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
