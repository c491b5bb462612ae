// Shows the source file that the address names.

import { element } from "./element.js";

/** @type {Record<string, string>} */
const LANGUAGES = { rs: "rust", rhai: "rust", glsl: "c", hazel: "yaml", hproj: "yaml", toml: "ini" };

const file = new URLSearchParams(location.search).get("file") ?? "";
element("h1").textContent = document.title = file;
const path = file.replace(/^\./, "").split("/").map(encodeURIComponent).join("/");
const response = await fetch(`source/${path}.txt`).catch(() => undefined);
if (response?.ok) {
  const code = element("code");
  code.textContent = await response.text();
  code.className = `language-${LANGUAGES[file.split(".").at(-1) ?? ""] ?? "plaintext"}`;
  [element("#news").hidden, element("pre").hidden] = [true, false];
  /** @type {{hljs?: {highlightBlock(block: HTMLElement): void}}} */ (globalThis).hljs?.highlightBlock(code);
} else if (response) {
  element("#news").textContent = "The site has no such file. It holds only those that the course names.";
}
