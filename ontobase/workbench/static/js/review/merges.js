// Pairs that may be one thing. A pair stays in the list once it is decided, so that the decision can be turned.

import { get, post } from "../api.js";
import { confidence, counted, emptyState, failure, fill, h, panel, sentence, table } from "../dom.js";
import { keyButton, queueItem } from "./keys.js";

export function mergeReview(once) {
  const [list, pair, count, reason] = [h("div.scroll.queue"), h("div.scroll"), h("span.count"), h("h2")];
  let [merges, at, isLoading] = [[], 0, false];

  async function show() {
    if (isLoading || merges.some((one) => one.isSame === undefined)) return;
    element.classList.add("done");
    fill(pair, h("p.waiting", "Comparing the records…"));
    [isLoading, merges] = [true, []];
    const answer = await get("merges").catch((error) => error);
    isLoading = false;
    if (answer instanceof Error)
      return fill(pair, emptyState("The records cannot be compared", failure(answer.message)));
    merges = answer.merges;
    fill(count, counted(answer.count, "pair"));
    await open(0);
  }

  async function open(place) {
    const merge = merges[place];
    // Once merged, both would be the same entity, so they are kept as they were.
    if (merge) merge.sides ??= await Promise.all([merge.first, merge.second].map((id) => get("entity", { id })));
    at = place;
    fill(list, merges.map(item));
    list.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
    element.classList.toggle("done", !merge);
    fill(reason, merge ? sentence(merge.reason) : "Pair");
    fill(
      pair,
      merge
        ? sideBySide(merge.sides)
        : emptyState("No merge is proposed", h("p", "Records that agree on their key are merged already.")),
    );
  }

  function item(merge, place) {
    const badge =
      merge.isSame === undefined ? confidence(merge.score) : h("span.tag", merge.isSame ? "merged" : "apart");
    return queueItem(
      place === at,
      once(() => open(place)),
      badge,
      merge.first_values,
      merge.second_values,
    );
  }

  const decide = (isSame) =>
    once(async () => {
      if (!merges[at]) return;
      await post("merges", { first: merges[at].first, second: merges[at].second, is_same: isSame });
      merges[at].isSame = isSame;
      await open(Math.min(at + 1, merges.length - 1));
    });
  const step = (by) => once(() => merges[at + by] && open(at + by));

  const [merge, keepApart] = [decide(true), decide(false)];
  const footer = h("footer", keyButton("Merge", "M", merge, "primary"), keyButton("Keep apart", "K", keepApart));
  const element = h(
    "div.columns.merges",
    panel("waiting-list", [h("h2", "Likeliest first"), count], list),
    panel("comparison", reason, pair, footer),
  );
  return {
    element,
    show,
    keys: { m: merge, k: keepApart, ArrowLeft: step(-1), ArrowUp: step(-1), ArrowRight: step(1), ArrowDown: step(1) },
  };
}

function sideBySide(sides) {
  const rows = [...new Set(sides.flatMap((side) => Object.keys(side.values)))].map((name) => {
    const [first, second] = sides.map((side) => (Object.hasOwn(side.values, name) ? side.values[name].join("; ") : ""));
    const cells = [first, second].map((text) => h("td", text || h("span.blank", "–")));
    return h("tr", { class: first && second && first !== second ? "differs" : null }, h("td.label", name), cells);
  });
  return table([sides[0].type, ...sides.map((side) => side.sources.join(", "))], rows);
}
