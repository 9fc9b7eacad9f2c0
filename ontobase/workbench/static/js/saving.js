import { call } from "./api.js";
import { button, download, h, onKeys, toast } from "./dom.js";

/** Saves to the file that the workbench was started with, and downloads where there is none. */
export function saver({ view, route, opened, text, name, hasOthers = () => false }) {
  let { version, text: saved } = opened;
  const isChanged = () => text() !== saved;
  const saveButton =
    opened.file && button("Save", save, { class: "primary", title: `Save to ${opened.file} (Ctrl+S)` });

  async function save() {
    const written = text();
    ({ version } = await call("PUT", route, { text: written, version }));
    saved = written;
    update();
    toast(`Saved ${opened.file}`);
  }

  function copy() {
    download(opened.file ?? name(), text());
    if (!opened.file) saved = text();
  }

  function update() {
    if (saveButton) saveButton.classList.toggle("changed", isChanged());
  }

  addEventListener("beforeunload", (event) => (isChanged() || hasOthers()) && event.preventDefault());
  onKeys(view, (event) => {
    if (event.key?.toLowerCase() !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (text()) (opened.file ? save : copy)();
  });
  return { element: h("span.actions", button("Download", copy), saveButton), update, isChanged };
}
