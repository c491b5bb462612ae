// The page of an exported game: downloads the player and the game's files behind a loading bar, and starts it.

/** @typedef {{ project: string, files: [string, number][], bytes: number }} Index */
/**
 * @typedef {object} Player
 * @property {(options: { module_or_path: BufferSource }) => Promise<unknown>} default
 * @property {(name: string, bytes: Uint8Array) => void} mount
 * @property {(project: string) => void} play
 */

const PLAYER = "./player.js";
const loading = /** @type {HTMLElement} */ (document.getElementById("loading"));
const bar = /** @type {HTMLProgressElement} */ (loading.querySelector("progress"));

/**
 * Asks the server whether a cached file is still current, so that an update never meets a part of the old game.
 * @param {string} name
 */
async function get(name) {
  const response = await fetch(name, { cache: "no-cache" });
  if (!response.ok) {
    throw new Error(`the server answered ${response.status} for ${name}`);
  }
  return response;
}

/** @param {string} name */
async function download(name) {
  const progress = new TransformStream({
    transform(chunk, stream) {
      bar.value += chunk.length;
      stream.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response((await get(name)).body?.pipeThrough(progress)).arrayBuffer());
}

async function start() {
  /** @type {Index} */
  const index = await (await get("game.json")).json();
  [bar.max, bar.value] = [index.bytes, 0];
  const [program, packed] = await Promise.all([download("player_bg.wasm"), download("game.bin"), get(PLAYER)]);
  /** @type {Player} */
  const player = await import(PLAYER);
  await player.default({ module_or_path: program });
  let at = 0;
  for (const [name, length] of index.files) {
    player.mount(name, packed.subarray(at, (at += length)));
  }
  const canvas = /** @type {HTMLElement} */ (document.getElementById("filbert"));
  new MutationObserver(() => (loading.hidden = true)).observe(canvas, { attributeFilter: ["data-drawn"] });
  player.play(index.project);
}

start().catch((error) => {
  bar.hidden = true;
  /** @type {HTMLElement} */ (loading.querySelector("p")).textContent = `The game could not be loaded: ${error.message}.`;
});

export {};
