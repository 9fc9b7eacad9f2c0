// The reasons for a value, for an empty cell, or for the way in which the sample was read.

import { clueList } from "../clues.js";
import { button, h, sentence, warning } from "../dom.js";
import { colourOf } from "../source.js";

const MOST_RIVALS = 12;
const MOST_PASSED_REGIONS = 8;

export function why(outcome, pick, choose) {
  if (!outcome) return tips();
  const region = pick && (pick.region < 0 ? { candidates: outcome.outside, empty: {} } : outcome.regions[pick.region]);
  return region ? ofProperty(region, pick, choose) : overview(outcome, choose);
}

function tips() {
  return h(
    "ul.tips",
    h("li", h("b", "Click a value"), " to see its clues."),
    h("li", h("b", "Click an empty cell"), " to see why it is empty."),
    h("li", h("b", "Select text"), " to add it as a keyword, a lexicon entry or an example."),
  );
}

function overview({ layouts, warnings, regions }, choose) {
  const passed = [...regions.entries()].filter(([, region]) => !region.values).slice(0, MOST_PASSED_REGIONS);
  const items = passed.map(([region, { reason, candidates }]) => {
    const links = candidates
      .slice(0, 4)
      .map(({ name, start, text }) => link(text, () => choose({ region, name, start })));
    return h("div.rival", links, h("p", `${sentence(reason)}.`));
  });
  return [
    layouts.map((text) => h("p", text)),
    warnings.map(warning),
    items.length > 0 && h("h4", "Gave no record"),
    items,
    tips(),
  ];
}

function ofProperty({ candidates, empty }, pick, choose) {
  const own = candidates.filter((one) => one.name === pick.name);
  const chosen = own.find((one) => one.start === pick.start) ?? own.find((one) => one.taken);
  const rivals = own
    .filter((one) => one !== chosen)
    .slice(0, MOST_RIVALS)
    .map((one) => {
      const verdict = one.taken ? "Taken." : `${sentence(one.reason)}.`;
      return h(
        "div.rival",
        link(one.text, () => choose({ ...pick, start: one.start })),
        h("p", verdict),
      );
    });
  const emptiness = pick.name in empty && h("p", h("span.tag", "Empty"), ` ${sentence(empty[pick.name])}.`);
  return [
    h("h3", h("span.swatch", { style: colourOf(pick.name) }), pick.name),
    chosen ? candidate(chosen) : emptiness,
    rivals.length > 0 && h("h4", chosen ? "Other candidates" : "Candidates"),
    rivals,
  ];
}

function candidate({ text, reading, taken, reason, clues, score }) {
  const verdict = taken
    ? [h("span.tag.good", "Taken"), ` Found ${reading}.`]
    : [h("span.tag.bad", "Not taken"), ` ${sentence(reason)}.`];
  return [text && h("blockquote", text), h("p", verdict), clueList(clues, score)];
}

const link = (text, onclick) => button(text || "(no text)", onclick, { class: "link" });
