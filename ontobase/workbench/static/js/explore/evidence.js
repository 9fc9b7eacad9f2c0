// The records that gave a value, and the place in the source where each was read.

import { get, post } from "../api.js";
import { clueList } from "../clues.js";
import { button, confidence, emptyState, failure, fill, h, panel } from "../dom.js";
import { colourOf, sourceView } from "../source.js";
import { originOf, sourceOf } from "../stored.js";

const MOST_WITNESSES = 20;

export function evidencePanel() {
  const [source, list, account] = [sourceView(), h("div.witnesses"), h("div.account")];
  let latest;

  /** Only the answer to the last click is shown. */
  async function ask(request, then) {
    const own = (latest = request.catch((error) => error));
    const answer = await own;
    if (own !== latest) return;
    if (answer instanceof Error) return clear(emptyState("The evidence cannot be shown", failure(answer.message)));
    await then(answer);
  }

  function clear(
    state = emptyState("Click a value", h("p", "Its source opens here, at the place where it was read.")),
  ) {
    latest = null;
    fill(list);
    fill(account);
    source.say(state);
  }

  function show(cell) {
    clear(h("p.waiting", "Looking for the source…"));
    return ask(post("explore/trace", cell), (witnesses) => {
      if (witnesses.length) return open(witnesses, witnesses[0]);
      clear(emptyState("No record shows this value", h("p", "The query made it, or hides which records gave it.")));
    });
  }

  function open(witnesses, chosen) {
    const label = ({ source: name, value }) => [h("span", name), witnesses[1] && h("b", value)];
    const choice = (one) => button(label(one), () => open(witnesses, one), { "aria-pressed": String(one === chosen) });
    fill(list, witnesses.map(choice), witnesses.length >= MOST_WITNESSES && h("span.count", "and perhaps more"));
    return ask(get("record", { id: chosen.id }), (card) => {
      const shown = sourceOf(card);
      const isChosen = ({ name, start }) => name === chosen.name && start === chosen.start;
      fill(account, accountOf(shown.marks.find(isChosen), card));
      source.show(shown);
      source.point(isChosen);
    });
  }

  clear();
  const element = panel("evidence", [h("h2", "Evidence"), h("span.spacer"), source.modes], list, source.body, account);
  return { element, show, clear };
}

function accountOf(mark, card) {
  if (!mark) return h("h3", `${card.type}: ${card.summary} `, confidence(card.confidence));
  const title = h(
    "h3",
    h("span.swatch", { style: colourOf(mark.name) }),
    `${mark.name}: ${mark.value} `,
    confidence(mark.confidence),
  );
  return [title, h("p", originOf(mark)), clueList(mark.clues)];
}
