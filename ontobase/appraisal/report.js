// The table of all files. Only one page of rows is ever in the document, and all text goes in as text.
"use strict";
const PAGE = 50;
const [PATH, TITLE, SIZE, DATED, MODIFIED, TAGS] = [0, 1, 2, 3, 4, 5];
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const tags = JSON.parse(one("#tags").textContent);
const chunks = all(".rows").map((script) => JSON.parse(script.textContent));
const rows = chunks.flat();
const view = { tag: null, sort: null, order: 1, start: 0, found: [] };
let searched;

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

function chip(tag, withFacet) {
  const made = element("button", { className: "chip" }, withFacet ? tags[tag].join(": ") : tags[tag][1]);
  made.dataset.tag = tag;
  return made;
}

function sizeText(size) {
  let unit = 0;
  for (; size >= 999.5 && unit < 4; unit++) size /= 1000;
  return size === null ? "" : `${size.toFixed(unit && size < 9.95 ? 1 : 0)} ${["bytes", "kB", "MB", "GB", "TB"][unit]}`;
}

function narrow() {
  const words = one("input").value.normalize().toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length) searched ??= rows.map(searchText);
  const has = (at) => (view.tag === null || rows[at][TAGS].includes(view.tag)) && words.every((word) => searched[at].includes(word));
  view.found = [...rows.keys()].filter(has);
  if (view.sort !== null) view.found.sort((a, b) => compare(rows[a][view.sort], rows[b][view.sort]));
  const chosen = view.tag === null ? [] : [element("button", { className: "chip", onclick: () => choose(null) }, `${tags[view.tag].join(": ")} ✕`)];
  one("#chosen").replaceChildren(...chosen);
  turn(0);
}

function searchText(row) {
  const authors = row[TAGS].filter((tag) => tags[tag][0] === "Author").map((tag) => tags[tag][1]);
  return [row[PATH], row[TITLE], ...authors].join("\n").normalize().toLowerCase();
}

// Empty cells come last in either order.
function compare(a, b) {
  const isEmpty = (value) => value === "" || value === null;
  return isEmpty(a) - isEmpty(b) || view.order * ((a > b) - (a < b));
}

function choose(tag) {
  view.tag = tag;
  one("input").value = "";
  narrow();
}

function turn(start) {
  const total = view.found.length, end = Math.min(total, start + PAGE), number = (count) => count.toLocaleString("en");
  view.start = start;
  one("tbody").replaceChildren(...view.found.slice(start, end).map(tableRow));
  one("#count").textContent = total ? `${number(start + 1)}–${number(end)} of ${number(total)}` : "No file matches";
  one("#back").disabled = start === 0;
  one("#on").disabled = end === total;
}

function tableRow(at) {
  const row = rows[at], link = element("a", { href: "#files", dir: "auto" }, row[PATH]);
  link.dataset.row = at;
  const flags = row[TAGS].filter((tag) => tags[tag][0] === "Flag").map((tag) => chip(tag));
  const cells = [[link], [row[TITLE]], [tags[row[TAGS][0]][1]], [sizeText(row[SIZE])], [row[DATED]], [row[MODIFIED]], flags];
  return element("tr", {}, ...cells.map((own, column) => element("td", { className: column === 3 ? "n" : "" }, ...own)));
}

async function detailsOf(at) {
  const packed = atob(all(".details")[Math.floor(at / chunks[0].length)].textContent);
  const bytes = new Blob([Uint8Array.from(packed, (letter) => letter.charCodeAt(0))]);
  return (await new Response(bytes.stream().pipeThrough(new DecompressionStream("deflate"))).json())[at % chunks[0].length];
}

function cloud(terms) {
  const top = Math.max(3, ...terms.map(([, count]) => count));
  const drawn = terms.map(([term, count]) => element("span", { title: count, style: `--w:${count / top}` }, term));
  const half = (parity) => drawn.filter((_, at) => at % 2 === parity);
  return terms.length ? element("p", { className: "cloud" }, ...half(1).reverse(), ...half(0)) : "";
}

async function open(at) {
  const row = rows[at], [facts, packed, folder] = await detailsOf(at);
  const terms = packed ? packed.split("|").map((term) => term.split(":")) : [];
  const names = folder ? ["metadata.json", "metadata.xml", ...(facts.Words ? ["text.txt"] : [])] : [];
  one("dialog").replaceChildren(
    element("form", { method: "dialog" }, element("button", {}, "Close")),
    element("h2", { dir: "auto" }, row[TITLE] || row[PATH]),
    element("p", { className: "soft", dir: "auto" }, row[TITLE] && row[PATH]),
    element("p", {}, ...row[TAGS].map((tag) => chip(tag, true))),
    element("dl", {}, ...Object.entries(facts).flatMap(([name, text]) => [element("dt", {}, name), element("dd", {}, text)])),
    element("p", {}, ...names.map((name) => element("a", { href: `${folder}/${name}` }, name))),
    cloud(terms.filter(([term]) => !term.includes(" "))),
    cloud(terms.filter(([term]) => term.includes(" "))),
  );
  one("dialog").showModal();
}

function sortBy(button) {
  const column = Number(button.dataset.sort);
  view.order = view.sort === column ? -view.order : column === SIZE ? -1 : 1;
  view.sort = column;
  for (const header of all("th")) header.removeAttribute("aria-sort");
  button.parentElement.setAttribute("aria-sort", view.order > 0 ? "ascending" : "descending");
  narrow();
}

document.addEventListener("click", (event) => {
  const target = event.target.closest("[data-tag], [data-row], [data-sort]");
  if (!target) return;
  event.preventDefault();
  if ("row" in target.dataset) return open(Number(target.dataset.row));
  if ("sort" in target.dataset) return sortBy(target);
  one("dialog").close();
  choose(Number(target.dataset.tag));
  one("#files").scrollIntoView();
});
one("input").addEventListener("input", narrow);
one("#back").addEventListener("click", () => turn(view.start - PAGE));
one("#on").addEventListener("click", () => turn(view.start + PAGE));
narrow();
