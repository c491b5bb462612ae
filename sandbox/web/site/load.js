// Downloads the program, and shows how far that has got.

import { element } from "./element.js";

/** @param {string} name */
async function download(name) {
  const { ok, status, body, headers } = await fetch(name);
  if (!ok || !body) {
    throw new Error(`The server answered ${status} for ${name}.`);
  }
  const length = Number(headers.get("Content-Length"));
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
  return new Uint8Array(await new Response(body.pipeThrough(progress)).arrayBuffer());
}

async function unpacker() {
  const bindings = await import("./unpack.js");
  await bindings.default({ module_or_path: "unpack_bg.wasm" });
  return bindings.unpack;
}

export async function load() {
  const [packed, unpack, sandbox] = await Promise.all([
    download("sandbox.wasm.bin"),
    unpacker(),
    import("./sandbox.js"),
  ]);
  await sandbox.default({ module_or_path: unpack(packed) });
  return sandbox;
}
