// What Review and Explore share: a stored record's source, and the state of having no knowledge base.

import { emptyState, h } from "./dom.js";

export function sourceOf(card) {
  const marks = card.fields.flatMap(({ path, values }) => values.map((value) => ({ ...value, path })));
  const pageUrl = card.hasFile && ((page) => `/api/record/pages/${page}?${new URLSearchParams({ id: card.id })}`);
  return { passages: card.passages, marks, pageUrl };
}

export function originOf({ rule, text, value, end }) {
  if (rule === "correction") return "Given by a person.";
  return end ? `Found by ${rule}${text === value ? "" : ` in “${text}”`}.` : `Taken from: ${rule}.`;
}

export function withoutBase(purpose) {
  const commands = h("code", "ontobase extract ONTOLOGY DOCUMENTS --db records.db\nontobase serve records.db");
  const state = emptyState("No knowledge base is open", h("p", `To ${purpose}, store some and start again:`), commands);
  return { element: h("div.view", h("section.panel", state)), show() {} };
}
