// A source in parts. Each has a function that makes its element, and a key that is equal while that would be the same.

import { h } from "./dom.js";

const PART_LENGTH = 4000;
const MOST_PAGES = 10;
const SURROGATE = /[\ud800-\udbff]/;

export function textParts({ passages, marks }, made) {
  return passages.flatMap((passage, number) =>
    cut(passage).map(({ text, start, end }, at) => {
      const own = marks.filter((mark) => mark.start < end && mark.end > start);
      const make = () => h("div.text", { class: number > 0 && !at && "resumed" }, marked(text, start, own, made));
      return { key: JSON.stringify([start, text, own]), make };
    }),
  );
}

/** Offsets count code points, where a JavaScript string counts an emoji twice. */
const pointsOf = (text) => (SURROGATE.test(text) ? [...text] : text);

function cut({ text, offset }) {
  const parts = [];
  for (let at = 0; at < text.length;) {
    const piece = text.slice(at, text.indexOf("\n", at + PART_LENGTH) + 1 || text.length);
    const start = parts.at(-1)?.end ?? offset;
    parts.push({ text: piece, start, end: start + pointsOf(piece).length });
    at += piece.length;
  }
  return parts;
}

function marked(text, offset, marks, made) {
  const points = pointsOf(text);
  const slice = (start, end) => [points.slice(Math.max(0, start - offset), end - offset)].flat().join("");
  const pieces = [];
  let at = offset;
  for (const own of spots(marks)) {
    const { start, end } = own[0];
    pieces.push(slice(at, Math.max(at, start)), made("mark", own, slice(start, end)));
    at = end;
  }
  return [...pieces, slice(at, Infinity)];
}

/** Groups of marks that do not overlap, in order. One that was taken covers those that were not. */
function spots(marks) {
  const groups = [];
  for (const mark of marks.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = groups.at(-1);
    if (!last || last[0].end <= mark.start) groups.push([mark]);
    else if (last[0].isPassed && !mark.isPassed) last.unshift(mark);
    else last.push(mark);
  }
  return groups;
}

export function pageParts({ marks, pageUrl }, made, onerror) {
  const boxed = marks.filter((mark) => mark.box).toSorted((a, b) => a.page - b.page);
  return [...Map.groupBy(boxed, (mark) => mark.page)].slice(0, MOST_PAGES).map(([page, own]) => {
    const src = pageUrl(page, own[0].turn);
    function make() {
      const boxes = spots(own).map((group) => made("i", group, "", boxStyle(group[0].box)));
      const image = h("img", { src, alt: `Page ${page}`, onerror });
      const sheet = h("div", { style: { "aspect-ratio": own[0].aspect } }, image, boxes);
      return h("figure", h("figcaption", `Page ${page}`), sheet);
    }
    return { key: JSON.stringify([src, own]), make };
  });
}

function boxStyle(box) {
  return Object.fromEntries(["left", "top", "width", "height"].map((side, at) => [side, `${100 * box[at]}%`]));
}
