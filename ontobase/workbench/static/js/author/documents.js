// The samples' panel: their names, the ways to add one, and the chosen one's text with its marks.

import { get } from "../api.js";
import { button, emptyState, failure, fill, h, panel, warning } from "../dom.js";
import { acceptDrops, fileButton, samples } from "../samples.js";
import { sourceView } from "../source.js";

export function documents({ onChange, onPick }) {
  const view = sourceView({ onPick, first: "Text" });
  const [names, note] = [h("div.names"), h("div.note")];
  let [current, read, reading] = [null, null, null];

  function choose(sample) {
    [current, read] = [sample, null];
    fill(names, samples.all.map(chip));
    names.querySelector(".chosen")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    fill(note);
    view.say(sample ? h("p.waiting", `Reading ${sample.name}…`) : invitation());
    reading = sample && load(sample);
    return onChange();
  }

  async function load(sample) {
    const answer = await get(`samples/${sample.id}`).catch((error) => error);
    if (sample !== current) return;
    if (answer instanceof Error) return view.say(emptyState("This sample cannot be read", failure(answer.message)));
    read = answer;
    fill(note, !read.isWhole && warning("Only the beginning of this sample is shown."));
    mark();
  }

  function chip(sample) {
    async function remove() {
      await samples.remove(sample);
      await choose(sample === current ? samples.all.at(-1) : current);
    }
    const close = button("×", remove, { "aria-label": `Remove ${sample.name}` });
    return h(
      "span.chip",
      { class: sample === current && "chosen" },
      button(sample.name, () => choose(sample)),
      close,
    );
  }

  async function addFiles(files) {
    let added;
    for (const file of files) added = (await samples.addFile(file)) ?? added;
    if (added) await choose(added);
  }

  const addText = async (text, suffix = "") => text.trim() && choose(await samples.addText(text, suffix));

  function askForText() {
    const area = h("textarea.paste", { "aria-label": "Sample text", placeholder: "Text, HTML, CSV, JSON or XML" });
    const actions = [
      button("Cancel", () => choose(current)),
      button("Add sample", () => addText(area.value), { class: "primary" }),
    ];
    read = null;
    view.say(h("div.pasting", area, h("div.actions", actions)));
    area.focus();
  }

  function invitation() {
    const formats = "A web page, PDF, scan, Word file, e-mail or table. It stays on this machine.";
    return emptyState(
      "Drop a document here, or paste one",
      h("p", formats),
      fileButton("Choose files", addFiles, { class: "primary" }),
    );
  }

  function mark(outcome) {
    const pageUrl = (page, turn) => `/api/samples/${current.id}/pages/${page}?turn=${turn}`;
    if (read)
      view.show({ passages: [{ text: read.text, offset: 0 }], marks: outcome ? marksOf(outcome) : [], pageUrl });
  }

  const header = [names, view.modes, button("Paste", askForText), fileButton("Add files", addFiles)];
  const element = panel("documents", header, note, view.body);
  acceptDrops(element, addFiles);
  document.addEventListener("paste", (event) => {
    if (!element.checkVisibility() || event.target.closest?.("textarea, input")) return;
    const [files, markup] = [[...event.clipboardData.files], event.clipboardData.getData("text/html")];
    if (files.length) addFiles(files);
    else addText(markup || event.clipboardData.getData("text/plain"), markup ? ".html" : "");
  });

  return {
    element,
    body: view.body,
    addFiles,
    mark,
    current: () => current,
    isRead: () => reading,
    open: () => choose(samples.all.includes(current) ? current : samples.all[0]),
    point(pick, isFollowed) {
      const isPicked = (mark) =>
        mark.pick.region === pick?.region && mark.name === pick.name && mark.start === pick.start;
      view.point(isPicked, isFollowed);
    },
  };
}

function marksOf({ regions, outside }) {
  const marks = (candidates, region) =>
    candidates.map((one) => ({ ...one, isPassed: !one.taken, pick: { region, name: one.name, start: one.start } }));
  return [...regions.flatMap((region, at) => marks(region.candidates, at)), ...marks(outside, -1)];
}
