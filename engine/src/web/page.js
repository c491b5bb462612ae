// The JavaScript functions that the engine calls. Text from outside is only ever set as `textContent`.

/** @typedef {(name: string, bytes: Uint8Array) => void} Take */

/** Shortcuts that are left to the browser. The canvas takes other keys while it has the focus. */
const BROWSER_KEYS = /^(F5|F12|(Ctrl\+|Meta\+)(Shift\+)?(Key[IJLRTVW]|Tab|Digit\d|Equal|Minus))$/;
/** Keys that move about a page. The canvas keeps them only if there is nowhere else to go. */
const PAGE_KEYS = ["PageUp", "PageDown", "Home", "End"];
/** How much sound is queued ahead, in seconds. */
const SOUND_AHEAD = 0.1;

/**
 * The page's `<canvas id="filbert">`, or else a new one that fills the window.
 * @returns {HTMLCanvasElement}
 */
export function canvas() {
  let own = document.querySelector("canvas#filbert");
  if (!own) {
    own = document.body.appendChild(document.createElement("canvas"));
    own.id = "filbert";
    own.setAttribute("style", "position: fixed; inset: 0; width: 100%; height: 100%; outline: none");
  }
  const found = /** @type {HTMLCanvasElement} */ (own);
  shareWithPage(found);
  found.addEventListener("webglcontextlost", () => {
    showMessage("The browser took the WebGL context away. Another tab may be using too much of the GPU.");
  });
  return found;
}

/**
 * Whether the canvas is only a part of something that scrolls.
 * @returns {boolean}
 */
export function isInLargerPage() {
  return window.top !== window || document.documentElement.scrollHeight > innerHeight + 1;
}

/**
 * winit cancels every key, wheel and touch that reaches the canvas. This keeps those from it that a
 * visitor needs to get around the page. In a larger page, the canvas waits for a click or a tap.
 * @param {HTMLCanvasElement} target
 */
function shareWithPage(target) {
  const isWaiting = () => isInLargerPage() && !target.matches(":focus");
  const hasNeighbours = () =>
    [...document.querySelectorAll("a[href], button, input, select, textarea")].some(
      (other) => other.getClientRects().length > 0,
    );
  /** @param {KeyboardEvent} event */
  const isBrowsersKey = (event) => {
    const held = [event.ctrlKey && "Ctrl+", event.metaKey && "Meta+", event.shiftKey && "Shift+"];
    return (
      BROWSER_KEYS.test(held.filter(Boolean).join("") + event.code) ||
      (event.code === "Tab" && (isInLargerPage() || hasNeighbours())) ||
      (PAGE_KEYS.includes(event.code) && isInLargerPage())
    );
  };
  /**
   * @template {keyof WindowEventMap} Type
   * @param {Type} type
   * @param {(event: WindowEventMap[Type]) => boolean} isPages
   */
  const leave = (type, isPages) =>
    addEventListener(type, (event) => event.target === target && isPages(event) && event.stopPropagation(), {
      capture: true,
    });
  leave("keydown", isBrowsersKey);
  leave("wheel", isWaiting);
  leave("touchstart", isWaiting);
  leave("pointerdown", (event) => event.pointerType === "touch" && isWaiting());

  target.addEventListener("click", () => target.focus({ preventScroll: true }));
  target.addEventListener("keyup", (event) => event.code === "Escape" && isInLargerPage() && target.blur());
  const setTouchAction = () => (target.style.touchAction = isWaiting() ? "auto" : "none");
  target.addEventListener("focus", setTouchAction);
  target.addEventListener("blur", setTouchAction);
  setTouchAction();
}

/** @returns {HTMLCanvasElement} */
export function hiddenCanvas() {
  return document.createElement("canvas");
}

/**
 * @param {HTMLCanvasElement} target
 * @param {boolean} antialias
 * @returns {WebGL2RenderingContext | null}
 */
export function webgl2(target, antialias) {
  const gl = target.getContext("webgl2", {
    alpha: false,
    depth: true,
    stencil: true,
    antialias,
    powerPreference: "high-performance",
  });
  // Direct3D and Metal take a `flat` varying from a triangle's first vertex. To give OpenGL's last,
  // a browser rewrites the indices of every draw. The extension exists only where that is so.
  const provoking = gl?.getExtension("WEBGL_provoking_vertex");
  provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
  return gl;
}

/** Gives the canvas the attribute `data-drawn`, once its first frame has been drawn. */
export function noteFrame() {
  const fresh = document.querySelector("canvas#filbert:not([data-drawn])");
  if (fresh) {
    fresh.setAttribute("data-drawn", "");
  }
}

/** @param {string} title */
export function setTitle(title) {
  document.title = title;
}

/**
 * Covers the page with a message, a button that reloads it, and whatever the page's own
 * `<template id="filbert-help">` holds. Only the first is shown, since later ones follow from it.
 * @param {string} text
 */
export function showMessage(text) {
  if (document.getElementById("filbert-message")) {
    return;
  }
  const message = document.body.appendChild(document.createElement("div"));
  message.id = "filbert-message";
  message.role = "alert";
  message.style.cssText = `position: fixed; inset: 0; z-index: 9; padding: 15vh 10vw; overflow: auto;
    background: #15161b; color: #e8e8ee; font: 1.2rem/1.5 sans-serif; overflow-wrap: anywhere`;

  const words = Object.assign(document.createElement("p"), { textContent: text });
  words.style.whiteSpace = "pre-wrap";
  const again = Object.assign(document.createElement("button"), { textContent: "Start again" });
  again.addEventListener("click", () => location.reload());
  const help = /** @type {HTMLTemplateElement | null} */ (document.querySelector("template#filbert-help"));
  message.append(words, again, help?.content.cloneNode(true) ?? "");
}

/**
 * @param {"error" | "warn" | "info"} level
 * @param {string} text
 */
export function log(level, text) {
  console[level]("%s", text);
}

/** @returns {number} */
export function random() {
  return Math.random();
}

/**
 * Fetches files from the page's own site. If one fails, it says so, and `done` is never called.
 * @param {string[]} names
 * @param {Take} take
 * @param {() => void} done
 */
export function fetchFiles(names, take, done) {
  const fetchOne = async (/** @type {string} */ name) => {
    const address = name.split("/").map(encodeURIComponent).join("/");
    const response = await fetch(address, { mode: "same-origin" }).catch(() => null);
    if (!response?.ok) {
      throw new Error(`${name} could not be fetched: ${response?.status ?? "no answer"}`);
    }
    take(name, new Uint8Array(await response.arrayBuffer()));
  };
  Promise.all(names.map(fetchOne)).then(
    () => done(),
    (error) => showMessage(error.message),
  );
}

/** @type {(files: [string, File][]) => Promise<void>} */
let receive = async () => {};
let forAField = false;

/**
 * Calls `take` for each file that is dropped or picked, and `done` after each batch of them.
 * @param {Take} take
 * @param {() => void} done
 */
export function listenForFiles(take, done) {
  receive = async (files) => {
    // Read all the files first, so that another batch cannot come between them.
    const contents = await Promise.all(files.map(([, file]) => file.arrayBuffer()));
    files.forEach(([name], index) => take(name, new Uint8Array(contents[index])));
    done();
  };
  const target = document.getElementById("filbert");
  target?.addEventListener("dragover", (event) => event.preventDefault());
  target?.addEventListener("drop", async (event) => {
    event.preventDefault();
    const batches = [...(event.dataTransfer?.items ?? [])].map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry ? filesIn(entry) : named(file ? [file] : []);
    });
    // No pointer moves during a drag, so the program is told where it is, and given a frame to take that in.
    const place = { clientX: event.clientX, clientY: event.clientY, pointerType: "mouse", button: -1, isPrimary: true };
    const coalescedEvents = [new PointerEvent("pointermove", place)];
    target.dispatchEvent(new PointerEvent("pointermove", { ...place, coalescedEvents }));
    const files = (await Promise.all(batches)).flat();
    await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
    forAField = false;
    await receive(files);
  });
}

/**
 * @param {Iterable<File>} files
 * @returns {[string, File][]}
 */
function named(files) {
  return [...files].map((file) => [file.name, file]);
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<[string, File][]>}
 */
async function filesIn(entry) {
  if (entry.isFile) {
    const leaf = /** @type {FileSystemFileEntry} */ (entry);
    return [[entry.fullPath, await new Promise((ok, fail) => leaf.file(ok, fail))]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((ok, fail) => reader.readEntries(ok, fail));
    if (some.length === 0) {
      return found;
    }
    const shown = some.filter((child) => !child.name.startsWith("."));
    found.push(...(await Promise.all(shown.map(filesIn))).flat());
  }
}

/**
 * Opens the browser's dialog. What is picked arrives as if it had been dropped.
 * @param {boolean} isFields whether it is a field that asks
 */
export function pickFiles(isFields) {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.addEventListener("change", () => {
    forAField = isFields;
    receive(named(input.files ?? []));
  });
  input.click();
}

/** @returns {boolean} whether a field has asked for the latest batch of files */
export function isForAField() {
  return forAField;
}

/** @type {string[] | undefined} */
let pasted;

/** @returns {string[]} what has been pasted into the canvas since the last call */
export function takePasted() {
  if (!pasted) {
    pasted = [];
    addEventListener("paste", ({ clipboardData }) => {
      if (document.activeElement?.id === "filbert") {
        pasted?.push(clipboardData?.getData("text/plain") ?? "");
        // The key has been kept from the program, so that the browser would paste. This wakes it for a frame.
        document.activeElement.dispatchEvent(new KeyboardEvent("keyup", { code: "KeyV", key: "v" }));
      }
    });
  }
  return pasted.splice(0);
}

/** @param {string} text */
export function copy(text) {
  navigator.clipboard?.writeText(text).catch((cause) => log("info", `the clipboard cannot be written: ${cause}`));
}

/**
 * @param {string} suggested
 * @returns {string | null}
 */
export function askForName(suggested) {
  return prompt("Save as", suggested);
}

/**
 * @param {string} question
 * @returns {boolean}
 */
export function askYesOrNo(question) {
  return confirm(question);
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {number} milliseconds
 * @returns {string}
 */
export function dateText(milliseconds) {
  return new Date(milliseconds).toLocaleString();
}

/**
 * Keeps asking `mix` for frames of left and right samples, from the first click or key on, for as
 * long as the page shows.
 * @param {number} sampleRate
 * @param {(frames: number) => Float32Array} mix
 */
export function playSound(sampleRate, mix) {
  /** @type {AudioContext | undefined} */
  let context;
  let nextFrame = 0;
  setInterval(() => {
    if (document.hidden || !navigator.userActivation.hasBeenActive) {
      return;
    }
    context ??= new AudioContext({ sampleRate });
    if (context.state !== "running") {
      return void context.resume();
    }
    const now = Math.ceil(context.currentTime * sampleRate);
    nextFrame = Math.max(nextFrame, now);
    const length = now + Math.round(SOUND_AHEAD * sampleRate) - nextFrame;
    if (length <= 0) {
      return;
    }
    const [samples, buffer] = [mix(length), context.createBuffer(2, length, sampleRate)];
    for (const ear of [0, 1]) {
      buffer.copyToChannel(Float32Array.from({ length }, (_, at) => samples[2 * at + ear]), ear);
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(nextFrame / sampleRate);
    nextFrame += length;
  }, 20);
}
