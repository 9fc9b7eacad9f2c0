import { coalesced, get, post } from "../api.js";
import { button, emptyState, failure, fill, h, panel, table, tabs, warning } from "../dom.js";
import { editor, mistakeItem, YAML } from "../editor.js";
import { saver } from "../saving.js";
import { matchList } from "./matches.js";
import { pairPicker } from "./pair.js";

const ANY = Symbol("A mapping that came from the file is tried on each source, until a new one is asked for.");

export function mapView(author) {
  const element = h("div.view.map");
  // `data` is the mapping as its file has it. It is null while the text has a mistake.
  let [pair, proposal, data, isTyped, saving] = [null, null, null, false, null];
  // Which choice the text belongs to, so that coming back from another view loses no correction.
  let [madeFor, chosenKey] = [null, null];
  // The texts of the other choices, for coming back to them.
  const drafts = new Map();

  const preview = coalesced(async (isStale) => {
    if (!proposal) return;
    const answer = await post("mapping/preview", { ...pair, text: yaml.text(), data: isTyped ? null : data });
    if (isStale() || !proposal) return;
    if (!isTyped) yaml.load(answer.text);
    [data, madeFor] = [answer.data, madeFor ?? chosenKey];
    saving.update();
    yaml.showMistakes(answer.mistakes);
    drawMatches();
    fill(records, recordsOf(answer));
  });

  const yaml = editor({ label: "Mapping", syntax: YAML, onInput: () => ((isTyped = true), preview()) });
  const [matches, records, actions] = [h("div.scroll"), h("div.scroll"), h("span.actions")];
  const picker = pairPicker(author, element, choose);
  const modes = tabs(["Matches", "YAML"], (mode) => {
    [matches.hidden, yaml.element.hidden] = [mode === "YAML", mode !== "YAML"];
  });

  function choose(chosen, key) {
    if (madeFor !== key && madeFor !== ANY) {
      if (madeFor) drafts.set(madeFor, { text: yaml.text(), isUnsaved: saving.isChanged() });
      madeFor = drafts.has(key) ? key : null;
      if (madeFor) yaml.load(drafts.get(key).text);
      drafts.delete(key);
    }
    return open(chosen, key, madeFor !== null);
  }

  async function open(chosen, key, keepsText) {
    [pair, chosenKey, proposal, actions.hidden, modes.hidden] = [chosen, key, null, true, true];
    modes.choose("Matches");
    fill(records, emptyState("No records yet", h("p", "They appear as soon as there are matches.")));
    if (!pair) return fill(matches, invitation());
    fill(matches, h("p.waiting", "Matching…"));
    const answer = await post("mapping/propose", pair).catch((error) => error);
    if (chosen !== pair) return;
    if (answer instanceof Error) return fill(matches, emptyState("These cannot be matched", failure(answer.message)));
    [proposal, data, isTyped, madeFor] = [answer, answer.data, keepsText, keepsText ? madeFor : null];
    [actions.hidden, modes.hidden] = [false, false];
    await preview();
  }

  function drawMatches() {
    const focus = document.activeElement.dataset.key;
    const onChange = () => ((isTyped = false), drawMatches(), preview());
    const mend = button("Show the YAML", () => modes.choose("YAML"));
    fill(matches, data ? matchList(data, proposal, onChange) : emptyState("The mapping has a mistake", mend));
    [...matches.querySelectorAll("[data-key]")].find((one) => one.dataset.key === focus)?.focus();
  }

  async function show() {
    if (!saving) {
      const opened = await get("mapping");
      const [name, hasOthers] = [() => "mapping.yaml", () => [...drafts.values()].some((one) => one.isUnsaved)];
      saving = saver({ view: element, route: "mapping", opened, text: yaml.text, name, hasOthers });
      yaml.load(opened.text);
      madeFor = opened.text ? ANY : null;
      fill(
        actions,
        button("Propose again", () => open(pair, chosenKey, false)),
        saving.element,
      );
    }
    await picker.update();
  }

  yaml.element.hidden = true;
  fill(
    element,
    panel("matches", [picker.element, h("span.spacer"), modes, actions], matches, yaml.element),
    panel("preview", [h("h2", "Preview"), h("span.count", "the first records")], records),
  );
  return { element, show };
}

function invitation() {
  const text = "Drop or add a CSV file, a workbook, JSON, XML or SQLite. Its target is an ontology, or another table.";
  return emptyState("Choose a source to map", h("p", text));
}

function recordsOf({ data, mistakes, failure: cause, columns, rows, warnings }) {
  const isBlank = data?.tables?.every((one) => !one.read && !one.matches?.length);
  if (isBlank) return emptyState("No column is matched", h("p", "Choose a target for one, to see records."));
  const items = mistakes.map((mistake) => mistakeItem(mistake));
  if (items.length) return h("div.mistakes", items);
  if (cause) return emptyState("No records", failure(cause));
  const cells = (row) => row.map((text) => h("td", text));
  const lines = rows.map((row) => h("tr", cells(row)));
  return [warnings.map(warning), rows.length ? table(columns, lines) : emptyState("No records")];
}
