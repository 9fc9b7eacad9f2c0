// What is offered for text that is selected in a sample.

import { button, fill, h } from "../dom.js";

const ADDITIONS = [
  ["keywords", "Keyword", "a keyword"],
  ["lexicon", "Lexicon entry", "a lexicon entry"],
  ["examples", "Example", "an example"],
  ["unless", "Unless word", "an unless word"],
];
const LONGEST = 200;

export function offerAdditions(source, classes, pick, add) {
  const offer = h("div.offer", { hidden: true, role: "dialog", "aria-label": "Add the selected text" });

  function show() {
    const selection = getSelection();
    const words = selection.toString().replace(/\s+/g, " ").trim();
    const properties = classes().flatMap((cls) => cls.properties.map(({ name }) => ({ cls: cls.name, name })));
    offer.hidden = !(words && words.length <= LONGEST && properties.length && source.contains(selection.anchorNode));
    if (offer.hidden) return;
    const labels = properties.map(({ cls, name }) => h("option", classes().length > 1 ? `${cls}.${name}` : name));
    const list = h("select", { "aria-label": "Property" }, labels);
    list.selectedIndex = Math.max(
      0,
      properties.findIndex(({ name }) => name === pick()?.name.split(".").at(-1)),
    );
    const buttons = ADDITIONS.map(([key, label, noun]) =>
      button(label, () => {
        const property = properties[list.selectedIndex];
        offer.hidden = true;
        return add({ ...property, key, words }, `Added “${words}” to ${property.name} as ${noun}`);
      }),
    );
    fill(offer, h("p", "Add ", h("b", words), " to ", list, " as"), h("div.actions", buttons));
    place(selection.getRangeAt(0).getBoundingClientRect());
  }

  function place({ left, top, bottom }) {
    const fitsBelow = bottom + offer.offsetHeight + 16 < innerHeight;
    offer.style.left = `${Math.max(8, Math.min(left, innerWidth - offer.offsetWidth - 8))}px`;
    offer.style.top = `${fitsBelow ? bottom + 8 : top - offer.offsetHeight - 8}px`;
  }

  // A click ends a selection only after its own event.
  document.addEventListener("pointerup", ({ target }) => offer.contains(target) || setTimeout(show));
  document.addEventListener("keyup", ({ key, target }) => {
    if (key === "Escape") offer.hidden = true;
    else if (!offer.contains(target)) show();
  });
  return offer;
}
