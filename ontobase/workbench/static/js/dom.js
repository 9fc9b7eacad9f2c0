// Every element is made here, from nodes and text. No string is ever parsed as markup.

const SVG_TAGS = new Set(["svg", "path"]);

/** `h("p.note", {title}, "text", child)`. Children may be nested arrays; null and false are left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  if (children[0]?.constructor === Object) configure(element, children.shift());
  return fill(element, children);
}

function configure(element, options) {
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || value === null || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "class") element.classList.add(value);
    else if (name === "style") for (const pair of Object.entries(value)) element.style.setProperty(...pair);
    else element.setAttribute(name, value === true ? "" : value);
  }
}

export function fill(element, ...children) {
  const content = document.createDocumentFragment();
  for (const child of children.flat(Infinity)) if (child || child === 0) content.append(child);
  element.replaceChildren(content);
  return element;
}

export const button = (label, onclick, options = {}) => h("button", { type: "button", onclick, ...options }, label);

export const emptyState = (title, ...more) => h("div.empty", h("h3", title), more);

export const failure = (message) => h("p.failure", { role: "alert" }, sentence(message));

export const warning = (message) => h("p.warning", sentence(message));

/** A message may start with a file's name, which keeps its case. */
export const sentence = (text) => text.replace(/^[a-z](?=[a-z]*[ ,])/, (letter) => letter.toUpperCase());

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export function panel(name, header, ...body) {
  return h(`section.panel.${name}`, h("header", header), body);
}

export function table(header, rows) {
  const titles = header.map((title) => (title instanceof Node ? title : h("th", title)));
  return h("table.grid", h("thead", h("tr", titles)), h("tbody", rows));
}

export function confidence(share) {
  const level = share < 0.5 ? "low" : share < 0.8 ? "middle" : "high";
  return h(`span.confidence.${level}`, { title: "Confidence" }, `${Math.round(100 * share)}%`);
}

/** A list that calls `onChoice` and then shows its prompt again. `choices` are pairs of a value and its label. */
export function menu(prompt, choices, onChoice, options = {}) {
  function onchange({ target }) {
    const [value] = choices[target.selectedIndex - 1];
    target.selectedIndex = 0;
    onChoice(value);
  }
  const items = choices.map(([, label]) => h("option", label));
  return h("select.menu", { onchange, "aria-label": prompt, ...options }, h("option", { hidden: true }, prompt), items);
}

/** Buttons of which one is pressed. The first is, until another is chosen. */
export function tabs(labels, onChoice) {
  const buttons = labels.map((label, at) => button(label, () => choose(label), { "aria-pressed": String(!at) }));
  function choose(label) {
    for (const one of buttons) one.setAttribute("aria-pressed", String(one.textContent === label));
    onChoice(label);
  }
  return Object.assign(h("div.tabs", buttons), { choose });
}

let toastTimer;

export function toast(message, isFailure = false) {
  const element = fill(document.getElementById("toast"), sentence(message));
  element.className = isFailure ? "shown failed" : "shown";
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.classList.remove("shown"), isFailure ? 8000 : 2500);
}

export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Calls `listener` for the keys that are pressed while a view is shown. */
export function onKeys(view, listener) {
  document.addEventListener("keydown", (event) => view.isConnected && !view.hidden && listener(event));
}
