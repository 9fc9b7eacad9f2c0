// The sample documents, which Author and Map share.

import { call, get, post } from "./api.js";
import { button, h, toast } from "./dom.js";

export const samples = {
  all: [],

  async load() {
    this.all = await get("samples");
  },

  async addFile(file) {
    try {
      return this.keep(await call("POST", `samples?${new URLSearchParams({ name: file.name })}`, file));
    } catch (error) {
      toast(`${file.name}: ${error.message}`, true);
    }
  },

  async addText(text, suffix) {
    const numbers = this.all.map((one) => Number(one.name.match(/^pasted-(\d+)/)?.[1] ?? 0));
    return this.keep(await post("samples", { name: `pasted-${Math.max(0, ...numbers) + 1}${suffix}`, text }));
  },

  /** An archive gives several. */
  keep(added) {
    this.all.push(...added);
    return added[0];
  },

  async remove(sample) {
    await call("DELETE", `samples/${sample.id}`);
    this.all = this.all.filter((one) => one !== sample);
  },
};

export function fileButton(label, onFiles, { multiple = true, ...options } = {}) {
  function onchange() {
    const files = [...input.files];
    input.value = "";
    return onFiles(files);
  }
  const input = h("input", { type: "file", multiple, hidden: true, onchange });
  return h(
    "span",
    button(label, () => input.click(), options),
    input,
  );
}

export function acceptDrops(element, onFiles) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  element.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    element.classList.add("dropping");
  });
  element.addEventListener("dragleave", () => element.classList.remove("dropping"));
  element.addEventListener("drop", (event) => {
    element.classList.remove("dropping");
    if (!hasFiles(event)) return;
    event.preventDefault();
    onFiles([...event.dataTransfer.files]);
  });
}

// Left to itself, a browser would open a file that misses its target, and run it.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}
