import { send } from "../api.js";
import { button, download, fill, h, menu, onKeys, tabs, toast } from "../dom.js";
import { withoutBase } from "../stored.js";
import { mergeReview } from "./merges.js";
import { recordReview } from "./records.js";

export function reviewView(base) {
  if (!base.name) return withoutBase("review records");
  const [element, progress] = [h("div.view.review"), h("div.progress")];
  const parts = { Records: recordReview(progress, once), Merges: mergeReview(once) };
  let [current, isBusy] = [parts.Records, false];

  /** A key that is pressed while a decision is under way would judge a record that nobody has seen yet. */
  function once(work) {
    return async (...given) => {
      if (isBusy) return;
      element.ariaBusy = isBusy = true;
      try {
        await work(...given);
      } finally {
        element.ariaBusy = isBusy = false;
      }
    };
  }

  function show(name) {
    current = parts[name] ?? current;
    for (const part of Object.values(parts)) part.element.hidden = part !== current;
    return current.show();
  }

  async function exportGold(ontology) {
    const response = await send("GET", `gold?${new URLSearchParams({ ontology })}`);
    download("gold.jsonl", await response.blob());
    toast(`Keep gold.jsonl beside ${base.name}: its paths start there.`);
  }

  onKeys(element, (event) => {
    const isTyping =
      event.target.matches("textarea, select") || (event.key === "Enter" && event.target.matches("button, a"));
    const action = current.keys[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (!event.repeat || event.key.startsWith("Arrow")) action();
  });
  // After a click on a button or on the view's link, Enter must mean "correct" again.
  element.addEventListener("click", ({ target, detail }) => detail && target.closest("button")?.blur());

  const names = Object.keys(base.ontologies);
  const gold = names[1]
    ? menu(
        "Export gold…",
        names.map((name) => [name, name]),
        exportGold,
      )
    : button("Export gold", () => exportGold(names[0]));
  const bar = h("section.panel", h("header", tabs(Object.keys(parts), show), progress, h("span.spacer"), gold));
  fill(element, bar, parts.Records.element, parts.Merges.element);
  return { element, show: () => (document.activeElement.blur(), show()) };
}
