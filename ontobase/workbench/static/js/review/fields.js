// A record's values. One of them is selected, and can be typed over.

import { clueList } from "../clues.js";
import { confidence, failure, fill, h, warning } from "../dom.js";
import { colourOf } from "../source.js";
import { originOf } from "../stored.js";

export function fieldList({ onSelect, onCorrect }) {
  const element = h("div.scroll.fields");
  let [card, selected, input] = [null, null, null];

  function draw() {
    input = null;
    fill(element, card?.warnings.map(warning), card?.fields.map(row));
    element.querySelector(".selected")?.scrollIntoView({ block: "nearest" });
    onSelect(selected);
  }

  function row({ path, name, values }) {
    const isSelected = path === selected;
    const shown = values.map((one) => {
      const badge = one.rule === "correction" ? h("span.tag.good", "corrected") : confidence(one.confidence);
      return h("div.entry", h("span", one.value), badge);
    });
    const reasons = isSelected && values[0] && h("div.account", h("p", originOf(values[0])), clueList(values[0].clues));
    const options = {
      class: isSelected && "selected",
      "data-path": path,
      onclick: () => isSelected || select(path),
      ondblclick: edit,
    };
    const label = h("span.label", h("span.swatch", { style: colourOf(name) }), path);
    return h("div.field", options, label, h("div.entries", values.length ? shown : h("span.blank", "–")), reasons);
  }

  function select(path) {
    selected = path;
    draw();
  }

  /** Text that is selected in the source is offered in place of the value. */
  function edit() {
    const field = card?.fields.find((one) => one.path === selected);
    if (!field || input) return;
    const before = field.values.map((one) => one.value).join("\n");
    const marked = getSelection().anchorNode?.parentElement?.closest(".source") ? getSelection().toString().trim() : "";
    const note = h(
      "div",
      h("small", `Enter saves, and Esc cancels.${field.isList ? " Shift+Enter starts another value." : ""}`),
    );
    async function onkeydown(event) {
      if (event.key === "Escape") return draw();
      if (event.key !== "Enter" || event.isComposing || (event.shiftKey && field.isList)) return;
      event.preventDefault();
      if (input.value === before) return draw();
      const values = (field.isList ? input.value.split("\n") : [input.value]).filter((one) => one.trim());
      await onCorrect(field.path, values).catch((error) => fill(note, failure(error.message)));
    }
    input = h("textarea", { "aria-label": `New ${field.path}`, rows: 1, onkeydown }, marked || before);
    fill(element.querySelector(".selected .entries"), input, note);
    input.focus();
    input.select();
  }

  return {
    element,
    edit,
    select,
    isEditing: () => Boolean(input),
    move(by) {
      const next = card?.fields[card.fields.findIndex((one) => one.path === selected) + by];
      if (next) select(next.path);
    },
    /** Another record starts at its least sure value. */
    show(shown) {
      const sureness = ({ values }) => Math.min(2, ...values.map((one) => one.confidence));
      const isKept = shown?.id === card?.id && shown?.fields.some((one) => one.path === selected);
      card = shown;
      select(isKept ? selected : card?.fields.toSorted((a, b) => sureness(a) - sureness(b))[0]?.path);
    },
  };
}
