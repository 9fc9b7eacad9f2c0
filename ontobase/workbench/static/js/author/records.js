import { button, confidence, emptyState, h, sentence, table } from "../dom.js";
import { colourOf } from "../source.js";

/** A row for each record. A pick names a region, a property and, unless its cell is empty, where the value starts. */
export function recordTable({ regions, columns, count }, pick, choose) {
  const records = regions.filter((region) => region.values);
  if (!records.length) return noRecord(regions[0], choose);
  const hasTypes = new Set(records.map((one) => one.type)).size > 1;
  const titles = columns.map((name) => h("th", h("span.swatch", { style: colourOf(name) }), name));
  const rows = records.map((record, region) => {
    const values = Map.groupBy(record.values, (one) => one.name);
    const cells = columns.map((name) => cell({ region, name }, values.get(name), pick, choose));
    return h("tr", h("td", confidence(record.confidence)), hasTypes && h("td", record.type), cells);
  });
  const rest = count > records.length && h("p.more", `The first ${records.length} are shown.`);
  return [table(["", ...(hasTypes ? ["Class"] : []), ...titles], rows), rest];
}

function noRecord(region, choose) {
  const links = Object.keys(region?.empty ?? {}).map((name) => button(name, () => choose({ region: 0, name })));
  const reason = h("p", `${sentence(region?.reason ?? "the sample has no rows")}.`);
  return emptyState("No record was found", reason, links.length > 0 && h("div.actions", "See why:", links));
}

function cell(place, values, pick, choose) {
  const isPicked = pick?.region === place.region && pick.name === place.name;
  const content = values
    ? values.map(({ value, start }) => button(value, () => choose({ ...place, start }), { class: "value" }))
    : button("–", () => choose(place), { class: "blank", "aria-label": `Why is ${place.name} empty?` });
  return h("td.pickable", { class: isPicked && "picked" }, content);
}
