// A source, as the text that was read or as pictures of its pages, with a mark on each value.
// A mark has `name`, `start` and `end`; `isPassed` if it was not taken; and on a page `page`, `turn` and `box`.

import { fill, h, tabs, warning } from "./dom.js";
import { pageParts, textParts } from "./marks.js";

const HUES = [222, 150, 32, 285, 350, 188, 62, 255, 112, 12, 318, 205];
const NO_PICTURE = "The page cannot be drawn: its file has no picture, has changed, or is gone.";
const hues = new Map();

/** A property keeps its colour in every view. */
export function colourOf(name) {
  if (!hues.has(name)) hues.set(name, HUES[hues.size % HUES.length]);
  return { "--hue": hues.get(name) };
}

export function sourceView({ onPick = () => {}, first = "Page" } = {}) {
  const [body, marksOf] = [h("div.source.scroll"), new WeakMap()];
  let [shown, mode, current, keys, lostUrl] = [null, first, () => false, null, null];
  const modes = tabs(first === "Page" ? ["Page", "Text"] : ["Text", "Page"], (label) => {
    mode = label;
    redraw();
  });

  function draw() {
    const url = shown.pageUrl && shown.marks.some((mark) => mark.box) ? shown.pageUrl(1, 0) : "";
    modes.hidden = !url || url === lostUrl;
    const onFailure = () => ((lostUrl = url), keys && redraw());
    const parts = !modes.hidden && mode === "Page" ? pageParts(shown, made, onFailure) : textParts(shown, made);
    patch(url === lostUrl ? [{ key: NO_PICTURE, make: () => warning(NO_PICTURE) }, ...parts] : parts);
  }

  function redraw() {
    draw();
    point(current);
  }

  /** Laying out a long text takes longer than extracting from it, so only the parts that changed are made anew. */
  function patch(parts) {
    if (!keys) fill(body);
    const before = [...body.children];
    for (const [at, { key, make }] of parts.entries()) {
      if (!before[at]) body.append(make());
      else if (keys[at] !== key) before[at].replaceWith(make());
    }
    for (const element of before.slice(parts.length)) element.remove();
    keys = parts.map((part) => part.key);
  }

  function made(tag, marks, text, style) {
    const [{ name, isPassed }] = marks;
    const onclick = () => getSelection().isCollapsed && onPick(marks);
    const options = { class: isPassed && "passed", style: { ...colourOf(name), ...style }, "data-name": name, onclick };
    const element = h(tag, options, text);
    marksOf.set(element, marks);
    return element;
  }

  /** Sets off the marks that pass a test, and brings the first into view. */
  function point(test, isFollowed = true) {
    current = test;
    for (const one of body.querySelectorAll("[data-name]"))
      one.classList.toggle("current", marksOf.get(one).some(test));
    const element = isFollowed && (body.querySelector(".current") ?? body.querySelector("[data-name]:not(.passed)"));
    if (!element) return;
    const [own, frame] = [element.getBoundingClientRect(), body.getBoundingClientRect()];
    const isInView = own.top > frame.top + 20 && own.bottom < frame.bottom - 20;
    if (!isInView) body.scrollTop += own.top - frame.top - frame.height / 3;
  }

  return {
    body,
    modes: Object.assign(modes, { hidden: true }),
    point,
    /** Each of its `passages` has a `text` and its `offset`. `pageUrl(page, turn)` is given if it may have pictures. */
    show(source) {
      shown = source;
      draw();
    },
    say(...content) {
      [modes.hidden, keys, lostUrl] = [true, null, null];
      fill(body, content);
    },
  };
}
