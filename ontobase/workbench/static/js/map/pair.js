// The choice of a source and a target.

import { get } from "../api.js";
import { fill, h } from "../dom.js";
import { acceptDrops, fileButton, samples } from "../samples.js";

const DATA_FILE = /\.(?:csv|tsv|tab|xls[xmb]?|ods|jsonl?|ndjson|xml|sqlite3?|db)$/i;

export function pairPicker(author, dropZone, onChoice) {
  const source = h("select", { "aria-label": "Source", onchange: announce });
  const target = h("select", { "aria-label": "Target", onchange: announce });

  async function announce() {
    const [kind, name] = target.value.split(":");
    const text = kind === "bundled" ? (await get(`ontology/bundled/${name}`)).text : author.text();
    const pair = source.value
      ? { source: source.value, ...(kind === "table" ? { table: name } : { ontology: text }) }
      : null;
    await onChoice(pair, `${source.value} ${target.value}`);
  }

  function update(sourceId = source.value, targetId = target.value) {
    const option = (value, label) => h("option", { value }, label);
    const tables = samples.all.filter((one) => DATA_FILE.test(one.name));
    fill(
      source,
      option("", "Choose…"),
      samples.all.map((one) => option(one.id, one.name)),
    );
    fill(
      target,
      option("editor", "The ontology in Author"),
      h(
        "optgroup",
        { label: "Tables" },
        tables.map((one) => option(`table:${one.id}`, one.name)),
      ),
      h(
        "optgroup",
        { label: "Bundled" },
        author.bundled.map((name) => option(`bundled:${name}`, name)),
      ),
    );
    [source.value, target.value] = [sourceId || (tables[0]?.id ?? ""), targetId];
    for (const list of [source, target]) list.selectedIndex = Math.max(0, list.selectedIndex);
    return announce();
  }

  const adding =
    (choose) =>
    async ([file]) => {
      const sample = await samples.addFile(file);
      if (sample) await choose(sample.id);
    };
  const [addSource, addTarget] = [adding(update), adding((id) => update(source.value, `table:${id}`))];
  const add = (name, onFiles) => fileButton("Add…", onFiles, { multiple: false, "aria-label": `Add a ${name} file` });
  acceptDrops(dropZone, addSource);
  const parts = [h("h2", "Source"), source, add("source", addSource), h("span.arrow", "→")];
  return { element: h("div.pair", parts, h("h2", "Target"), target, add("target", addTarget)), update };
}
