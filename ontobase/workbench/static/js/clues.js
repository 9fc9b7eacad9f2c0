import { h } from "./dom.js";

const FULL_BAR = 6;
const signed = (weight) => `${weight > 0 ? "+" : "−"}${Math.abs(weight).toFixed(1)}`;

/** Pairs of a reason and its weight, as bars for and against. */
export function clueList(clues, score) {
  const rows = clues
    .toSorted((a, b) => b[1] - a[1])
    .map(([name, weight]) => {
      const bar = h("i", { style: { width: `${Math.min(100, (100 * Math.abs(weight)) / FULL_BAR)}%` } });
      return h(
        "li",
        { class: weight > 0 ? "for" : "against" },
        h("span", name),
        h("span.bar", bar),
        h("b", signed(weight)),
      );
    });
  const total = score !== undefined && h("li.total", h("span", "Score"), h("span"), h("b", signed(score)));
  return rows.length > 0 && h("ul.clues", rows, total);
}
