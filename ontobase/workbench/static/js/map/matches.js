import { button, h, menu, sentence, table as grid } from "../dom.js";
import { addMatch, listOf, prefer, setEnds, settle, usedColumns } from "./corrections.js";

const FACETS = ["names", "values", "expected", "structure"];
const NOT_BY_ROWS = { no: "This sheet is left out.", text: "This sheet is read as text, without matches." };
const pairs = (names) => names.map((name) => [name, name]);

export function matchList(data, proposal, onChange) {
  const legend = h(
    "th",
    "Score ",
    FACETS.map((facet) => h(`span.legend.${facet}`, facet)),
  );
  const rows = (data.tables ?? []).map((table, at) => {
    const sheet = proposal.sheets.find((one) => one.name === (table.sheet ?? "")) ?? proposal.sheets[0];
    const headers = sheet.columns.map((one) => one.header);
    const change =
      (edit) =>
      (...choice) => (edit(...choice), settle(table, headers), onChange());
    return tableRows({ ...proposal, table, sheet, headers, change, key: at });
  });
  return grid(["Source column", "Sample values", "How", "Target", legend], rows);
}

function tableRows(context) {
  const { table, sheet, headers, targets, change } = context;
  const used = usedColumns(table);
  const title = [table.sheet && h("b", `${table.sheet} `), NOT_BY_ROWS[table.read]];
  const unmatched = headers
    .filter((header) => !used.has(header))
    .map((header) => {
      const choose = change((target) => addMatch(table, header, target));
      const targetMenu = menu("Choose a target…", pairs(targets), choose, { "aria-label": `Target of ${header}` });
      return h(
        "tr.unmatched",
        h("td", h("span.name", header)),
        sampleCell(sheet, [header]),
        h("td", "left out"),
        h("td", targetMenu),
        h("td"),
      );
    });
  const filled = new Set((table.matches ?? []).flatMap((one) => (one.alternative ? [] : listOf(one.target))));
  const open = targets.filter((name) => !filled.has(name));
  return [
    title.some(Boolean) && h("tr.sheet", h("td", { colspan: 5 }, title)),
    (table.matches ?? []).map((match, at) => matchRow(match, { ...context, key: `${context.key} ${at}` })),
    unmatched,
    !table.read &&
      open.length > 0 &&
      h("tr.open", h("td", { colspan: 5 }, `Targets with no column: ${open.join(", ")}`)),
  ];
}

function matchRow(match, context) {
  const { table, sheet, headers, targets, reasons, change } = context;
  const [source, target] = [listOf(match.source), listOf(match.target)];
  const reason = reasons.find((one) => JSON.stringify([one.source, one.target]) === JSON.stringify([source, target]));
  const setSource = change((names) => setEnds(table, match, names, target));
  const setTarget = change((names) => setEnds(table, match, source, names));
  return h(
    "tr",
    { class: match.alternative && "alternative" },
    h("td", ends(source, headers, setSource, `Column of ${target[0]}`, target.length === 1)),
    sampleCell(sheet, source),
    h("td", how(match, context), reason?.doubt && h("small.doubt", `It ${reason.doubt}.`)),
    h("td", ends(target, targets, setTarget, `Target of ${source[0]}`, source.length === 1)),
    h("td", reason ? score(match.score ?? 1, reason.shares) : h("span.tag", "Set by you")),
  );
}

/** Each name can be changed or taken away, and one side of a match can have several. */
function ends(names, known, set, label, mayGrow) {
  const lists = names.map((name, at) => {
    const choices = [...new Set([...known, name])];
    function onchange({ target }) {
      const chosen = choices[target.selectedIndex];
      return set(chosen === undefined ? names.toSpliced(at, 1) : [...new Set(names.with(at, chosen))]);
    }
    const options = choices.map((one) => h("option", { selected: one === name }, one));
    return h("select", { "aria-label": label, "data-key": `${label} ${at}`, onchange }, options, h("option", "(none)"));
  });
  const others = pairs(known.filter((one) => !names.includes(one)));
  const more = menu("+", others, (name) => set([...names, name]), {
    class: "more",
    "aria-label": `Add to: ${label}`,
    title: "Add another",
  });
  return h("div.ends", h("div", lists), mayGrow && more);
}

function sampleCell(sheet, headers) {
  const samplesOf = (header) => sheet.columns.find((one) => one.header === header)?.samples ?? [];
  return h(
    "td.samples",
    headers.map((header) =>
      h(
        "div",
        samplesOf(header).map((text) => h("code", { title: text }, text)),
      ),
    ),
  );
}

function how(match, { table, change, key }) {
  if (match.alternative)
    return button(
      "Choose this rival",
      change(() => prefer(table, match)),
    );
  const field = (name, label) => {
    const onchange = change(({ target }) =>
      target.value || name === "joiner" ? (match[name] = target.value) : delete match[name],
    );
    const input = h("input", { value: match[name] ?? "", "data-key": `${key} ${name}`, onchange });
    return [h("label", `${label} `, input), match[name] === " " && h("small", "a space")];
  };
  if (match.kind === "merge" || match.kind === "union") {
    const onchange = change(({ target }) => (delete match.joiner, (match.kind = target.value)));
    const kinds = ["merge", "union"].map((kind) => h("option", { selected: kind === match.kind }, kind));
    return h(
      "div.how",
      h("select", { "aria-label": "Kind", onchange }, kinds),
      match.kind === "merge" && field("joiner", "with"),
    );
  }
  if (match.kind === "split" && !match.pattern) return h("div.how", "split", field("separator", "at"));
  return [match.kind ?? "direct", h("small", detail(match))];
}

function detail({ unit, target_unit: targetUnit, codes, classes, pattern }) {
  const [first, ...others] = Object.entries(codes ?? classes ?? {});
  if (first) return `${first.join(" → ")}${others.length ? ` and ${others.length} more` : ""}`;
  return pattern ?? [unit, targetUnit].filter(Boolean).join(" → ");
}

function score(total, shares) {
  const parts = FACETS.filter((facet) => shares[facet] > 0).map((facet) => {
    const title = `${sentence(`${facet} `)}${shares[facet].toFixed(2)}`;
    return h(
      `i.${facet}`,
      { title, style: { width: `${100 * shares[facet]}%` } },
      shares[facet] >= 0.13 && shares[facet].toFixed(2),
    );
  });
  return h("div.score", h("b", total.toFixed(2)), h("span.shares", parts));
}
