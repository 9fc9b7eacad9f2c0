// A text area that lies, transparent, over a coloured copy of its text. Undo and input methods stay the browser's own.

import { button, fill, h, sentence } from "./dom.js";

const STRING = /(?<string>(?<![\p{L}\d])(?:'(?:[^']|'')*'|"(?:[^"\\]|\\.)*"))/u.source;
const COMMENT = /(?<comment>(?<=^|\s)#.*)/u.source;
const KEYWORDS =
  "select|distinct|where|filter|optional|union|order|group|by|having|limit|offset|ask|construct|describe|prefix|as|" +
  "bind|values|graph|minus|not|exists|desc|asc|count|avg|sum|min|max";
export const YAML = new RegExp(`${COMMENT}|${STRING}|(?<key>(?<![\\p{L}\\d_-])[\\p{L}\\d_-]+(?=:(?:\\s|$)))`, "gu");
export const SPARQL = new RegExp(
  `${COMMENT}|${STRING}|(?<variable>[?$]\\w+)|(?<key>(?<![\\w:])(?:${KEYWORDS})(?![\\w:]))`,
  "giu",
);

export function editor({ label, syntax, onInput = () => {} }) {
  const area = h("textarea", { "aria-label": label, spellcheck: "false", autocapitalize: "off", oninput, onkeydown });
  const [lines, list] = [h("div.lines", { "aria-hidden": "true" }), h("div.mistakes", { "aria-live": "polite" })];
  let [painted, isLeaving] = [[], false];

  function oninput() {
    paint();
    onInput();
  }

  function paint() {
    const texts = area.value.split("\n");
    const { start, end, added } = difference(painted, texts);
    for (const line of [...lines.children].slice(start, end)) line.remove();
    const next = lines.children[start] ?? null;
    for (const text of added) lines.insertBefore(h("div", coloured(text, syntax)), next);
    painted = texts;
    area.scrollTo(0, 0); // It may have scrolled by itself, before the copy grew.
  }

  function onkeydown(event) {
    const isPlain = !(event.shiftKey || event.ctrlKey || event.metaKey || event.altKey || event.isComposing);
    const indents = event.key === "Tab" && !isLeaving && area.selectionStart === area.selectionEnd;
    isLeaving = event.key === "Escape";
    if (!isPlain || !(indents || event.key === "Enter")) return;
    event.preventDefault();
    const line = area.value.slice(0, area.selectionStart).split("\n").at(-1);
    type(indents ? "  " : `\n${line.match(/^ */)[0]}${line.endsWith(":") ? "  " : ""}`);
  }

  // No newer call changes a text area and keeps its history for undo.
  const type = (text) => document.execCommand(text ? "insertText" : "delete", false, text);

  /** As if it had been typed, so that it can be undone. */
  function change(text) {
    if (text === area.value) return;
    const before = [...area.value];
    const { start, end, added } = difference(before, [...text]);
    area.focus({ preventScroll: true });
    area.setSelectionRange(before.slice(0, start).join("").length, before.slice(0, end).join("").length);
    type(added.join(""));
    if (area.value !== text) load(text, onInput);
    reveal(before.slice(0, start).filter((one) => one === "\n").length + 1);
  }

  function load(text, then) {
    area.value = text;
    paint();
    then?.();
  }

  const reveal = (line) => lines.children[line - 1]?.scrollIntoView({ block: "nearest", inline: "start" });

  function goTo(line) {
    const end = painted.slice(0, line).join("\n").length;
    area.focus({ preventScroll: true });
    area.setSelectionRange(end, end);
    reveal(line);
  }

  function showMistakes(mistakes, ...notes) {
    for (const line of lines.querySelectorAll(".wrong")) line.classList.remove("wrong");
    for (const { line, problem } of mistakes.filter((one) => !one.file)) {
      const marked = lines.children[Math.min(line, painted.length) - 1];
      marked.classList.add("wrong");
      marked.dataset.problem = problem;
    }
    fill(
      list,
      mistakes.map((mistake) => mistakeItem(mistake, goTo)),
      notes,
    );
  }

  const element = h("div.editor", h("div.scroll", h("div.sheet", lines, area)), list);
  return { element, text: () => area.value, load, change, showMistakes };
}

export function mistakeItem({ file, line, problem, remedy }, goTo) {
  const place = file ? h("b", `${file}, line ${line}`) : goTo && button(`Line ${line}`, () => goTo(line));
  return h("p.failure", place, h("span", `${sentence(problem)}. `, h("span.remedy", remedy)));
}

/** What must take the place of `before[start:end]` to make `after`. */
function difference(before, after) {
  const shorter = Math.min(before.length, after.length);
  let [start, kept] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (start + kept < shorter && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
  return { start, end: before.length - kept, added: after.slice(start, after.length - kept) };
}

function coloured(line, syntax) {
  const pieces = [];
  let at = 0;
  for (const match of line.matchAll(syntax)) {
    const kind = Object.keys(match.groups).find((name) => match.groups[name]);
    pieces.push(line.slice(at, match.index), h(`span.${kind}`, match[0]));
    at = match.index + match[0].length;
  }
  return [...pieces, line.slice(at)];
}
