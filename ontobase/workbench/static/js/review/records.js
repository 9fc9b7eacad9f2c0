// The queue of doubtful records, and the one that is being judged.

import { get, post } from "../api.js";
import { button, confidence, counted, emptyState, fill, h, panel, toast } from "../dom.js";
import { sourceView } from "../source.js";
import { sourceOf } from "../stored.js";
import { fieldList } from "./fields.js";
import { keyButton, queueItem } from "./keys.js";

export function recordReview(progress, once) {
  let [queue, card, offset, beside] = [{ records: [] }, null, 0, null];
  const judged = [];
  const [list, title, sourceName] = [h("div.scroll.queue"), h("span.actions"), h("h2")];
  const source = sourceView({ onPick: ([mark]) => fields.select(mark.path) });
  const fields = fieldList({
    onSelect: (path) => source.point((mark) => mark.path === path),
    onCorrect: once(correct),
  });
  const position = () => queue.records.findIndex((one) => one.id === card?.id);

  /** Shows the record with that id, or else the one at that place of the queue. */
  async function load(at, id) {
    const fresh = await get("queue", { offset, ...(beside && { beside }) });
    if (!fresh.records.length && offset) return turn(-1);
    queue = fresh;
    await open(id ?? queue.records.at(Math.min(at, queue.records.length - 1))?.id);
  }

  async function open(id) {
    draw(id ? await get("record", { id }) : null);
  }

  function draw(shown) {
    card = shown;
    drawQueue();
    element.classList.toggle("done", !card);
    fill(title, h("h2", card?.type ?? "Record"), card && confidence(card.confidence), card?.isCorrected && revert);
    fill(sourceName, card?.source ?? "Source");
    if (card) source.show(sourceOf(card));
    else source.say(allDone(queue.status, beside, { narrow, reopen: judged.length > 0 && reopen }));
    fields.show(card);
  }

  function drawQueue() {
    const { status, records, hasMore } = queue;
    const items = records.map((one) => {
      const summary = one.summary || "(no values)";
      return queueItem(
        one.id === card?.id,
        once(() => open(one.id)),
        confidence(one.confidence),
        summary,
        one.source,
      );
    });
    const paging = [
      offset > 0 &&
        button(
          "Earlier",
          once(() => turn(-1)),
        ),
      hasMore &&
        button(
          "Later",
          once(() => turn(1)),
        ),
    ];
    fill(list, items, h("div.actions", paging));
    list.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
    const counts = ["accepted", "rejected", "corrected"].map((name) =>
      h("span", `${status[name].toLocaleString("en")} ${name}`),
    );
    const done = h("progress", { max: status.records || 1, value: status.accepted + status.rejected });
    fill(progress, h("b", `${counted(status.to_review, "record")} to review`), done, counts);
  }

  function turn(pages) {
    offset += pages * queue.pageSize;
    return load(pages < 0 ? -1 : 0);
  }

  const step = (by) =>
    once(() => {
      const next = queue.records[position() + by];
      if (next) return open(next.id);
      if (by > 0 ? queue.hasMore : offset > 0) return turn(by);
    });

  /** Whether it was done. A record that has changed since it was shown is shown anew. */
  async function change(route, details) {
    try {
      await post(route, { id: card.id, version: card.version, ...details });
      return true;
    } catch (error) {
      if (!error.isOutdated) throw error;
      toast(error.message, true);
      await load(0, card.id);
      return false;
    }
  }

  const judge = (action) =>
    once(async () => {
      if (!card || fields.isEditing() || !(await change("record/decide", { action }))) return;
      judged.push(card.id);
      toast(`${action === "accept" ? "Accepted" : "Rejected"}: ${card.summary.split(", ", 3).join(", ")}`);
      await load(Math.max(0, position()));
    });

  const reopen = once(async () => {
    if (!judged.length) return toast("There is nothing to undo");
    const id = judged.pop();
    await post("record/decide", { id, action: "reopen" });
    toast("Undone");
    await load(0, id);
  });

  async function correct(path, values) {
    if (await change("record/correct", { path, values })) await load(0, card.id);
  }

  const revert = button(
    "Undo corrections",
    once(async () => {
      if (await change("record/decide", { action: "revert" })) await load(0, card.id);
    }),
    { class: "quiet" },
  );

  const narrow = once(() => {
    [beside, offset] = [beside || !card ? null : card.id, 0];
    only.ariaPressed = Boolean(beside);
    return load(0, card?.id);
  });

  const [accept, reject, only] = [judge("accept"), judge("reject"), keyButton("This source", "S", narrow)];
  const actions = [
    keyButton("Accept", "A", accept, "primary"),
    keyButton("Correct", "↵", fields.edit),
    keyButton("Reject", "R", reject),
  ];
  const help = h(
    "p.count",
    h("kbd", "↑"),
    " ",
    h("kbd", "↓"),
    " property   ",
    h("kbd", "←"),
    " ",
    h("kbd", "→"),
    " record",
  );
  const element = h(
    "div.columns",
    panel("waiting-list", [h("h2", "Least sure first"), h("span.spacer"), only], list),
    panel(
      "card",
      [title, h("span.spacer"), keyButton("Undo", "U", reopen, "quiet")],
      fields.element,
      h("footer", actions, help),
    ),
    panel("origin", [sourceName, h("span.spacer"), source.modes], source.body),
  );
  const moves = {
    ArrowLeft: step(-1),
    ArrowRight: step(1),
    ArrowUp: () => fields.move(-1),
    ArrowDown: () => fields.move(1),
  };
  const keys = { a: accept, r: reject, u: reopen, s: narrow, Enter: fields.edit, ...moves };
  return { element, keys, show: () => fields.isEditing() || load(Math.max(0, position())) };
}

function allDone(status, beside, { narrow, reopen }) {
  const actions = h(
    "div.actions",
    beside && keyButton("All sources", "S", narrow),
    reopen && keyButton("Undo", "U", reopen),
  );
  if (beside) return emptyState("This source is done", actions);
  if (!status.records) return emptyState("There are no records", h("p", "Store some with ontobase extract --db."));
  const next = "Export the decisions as gold, to measure the ontology with ontobase evaluate.";
  return emptyState("Nothing is left to review", h("p", next), actions);
}
