import { coalesced, get, post } from "../api.js";
import { button, counted, emptyState, failure, fill, h, menu, panel, tabs, toast, warning } from "../dom.js";
import { editor, YAML } from "../editor.js";
import { acceptDrops } from "../samples.js";
import { saver } from "../saving.js";
import { diagram } from "./diagram.js";
import { documents } from "./documents.js";
import { recordTable } from "./records.js";
import { offerAdditions } from "./selection.js";
import { why } from "./why.js";

export function authorView(opened) {
  const element = h("div.view.author");
  // The last trial that loaded stays in view, dimmed, while the text has a mistake.
  let [trial, pick, triedSample] = [{ classes: [] }, null, null];
  let refused = [];

  const refresh = coalesced(async (isStale) => {
    const [text, sample] = [yaml.text(), shelf.current()];
    const answer = await post("ontology/try", { text, sample: sample?.id ?? null });
    await shelf.isRead();
    if (sample !== shelf.current() || (isStale() && !answer.classes)) return;
    refused = answer.refused;
    yaml.showMistakes(answer.mistakes, refused.map(refusal));
    element.classList.toggle("stale", !answer.classes);
    const isNew = sample !== triedSample;
    trial = answer.classes ? answer : isNew ? { classes: trial.classes } : trial;
    [triedSample, pick] = [sample, isNew ? null : pick];
    shelf.mark(trial.outcome);
    draw(isNew);
    drawClasses();
  });

  const yaml = editor({ label: "Ontology", syntax: YAML, onInput: () => (saving.update(), refresh()) });
  const saving = saver({
    view: element,
    route: "ontology",
    opened,
    text: yaml.text,
    name: () => `${trial.name ?? "ontology"}.yaml`,
  });
  const shelf = documents({ onChange: refresh, onPick: ([mark]) => choose(mark.pick) });
  const [classes, records, reasons] = [
    h("div.scroll.canvas", { hidden: true }),
    h("div.scroll"),
    h("div.scroll.reasons"),
  ];
  const count = h("span.count");
  const modes = tabs(["YAML", "Diagram"], (mode) => {
    [yaml.element.hidden, classes.hidden] = [mode !== "YAML", mode === "YAML"];
    drawClasses();
  });

  function choose(picked) {
    pick = picked;
    draw(true);
  }

  function draw(isFollowed) {
    const { outcome } = trial;
    fill(count, outcome && counted(outcome.count, "record"));
    fill(records, outcome ? recordTable(outcome, pick, choose) : nothingYet());
    fill(reasons, why(outcome, pick, choose));
    shelf.point(pick, isFollowed);
  }

  function nothingYet() {
    if (trial.failure) return emptyState("No records", failure(trial.failure));
    return emptyState(
      "No records yet",
      h("p", shelf.current() ? "Mend the ontology to see them." : "They appear here as you type."),
    );
  }

  function drawClasses() {
    if (!classes.hidden) diagram(classes, trial.classes);
  }

  function replaceText(text, message) {
    modes.choose("YAML");
    yaml.change(text);
    toast(`${message}. Ctrl+Z undoes it.`);
  }

  async function startFrom(name) {
    if (!name && !shelf.current()) return toast("Add a sample to draft from first", true);
    const request = name ? get(`ontology/bundled/${name}`) : post("ontology/draft", { sample: shelf.current().id });
    replaceText((await request).text, name ? `Copied ${name}` : "Drafted from the sample");
  }

  async function add(addition, message) {
    const text = yaml.text();
    const answer = await post("ontology/add", { text, ...addition });
    if (text === yaml.text()) replaceText(answer.text, message);
  }

  async function give(file) {
    await post(`ontology/files?${new URLSearchParams({ name: file.name })}`, file);
    await refresh();
    if (refused.includes(file.name)) toast(`That is not the ${file.name} which the ontology names`, true);
  }

  const starts = [["", "A draft from the sample"], ...Object.keys(opened.bundled).map((name) => [name, name])];
  const header = [
    h("h2", opened.file ?? "Ontology"),
    modes,
    h("span.spacer"),
    menu("Start from…", starts, startFrom),
    saving.element,
  ];
  const ontology = panel("ontology", header, yaml.element, classes);
  const back = button("Overview", () => choose(null), { class: "quiet" });
  fill(
    element,
    ontology,
    shelf.element,
    panel("why", [h("h2", "Why"), h("span.spacer"), back], reasons),
    panel("records", [h("h2", "Records"), count, h("span.stale-note", "From before the mistake")], records),
    offerAdditions(
      shelf.body,
      () => trial.classes,
      () => pick,
      add,
    ),
  );
  acceptDrops(ontology, async ([file]) => {
    if (refused.includes(file.name)) await give(file);
    else if (/\.ya?ml$/i.test(file.name)) replaceText((await file.text()).replaceAll("\r\n", "\n"), `Opened ${file.name}`);
    else await shelf.addFiles([file]);
  });
  yaml.load(opened.text);
  return { element, text: yaml.text, bundled: Object.keys(opened.bundled), show: shelf.open };
}

function refusal(name) {
  return warning(`${name} is not among the files that the workbench was given. Drop it on the editor to let it be read.`);
}
