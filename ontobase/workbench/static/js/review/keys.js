import { button, h } from "../dom.js";

export function keyButton(label, key, onclick, look) {
  return button([label, " ", h("kbd", { "aria-hidden": "true" }, key)], onclick, { class: look });
}

export function queueItem(isCurrent, onclick, badge, text, detail) {
  const content = [badge, h("span", h("span", text), h("small", detail))];
  return button(content, onclick, { class: "item", "aria-current": isCurrent && "true" });
}
