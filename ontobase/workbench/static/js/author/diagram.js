// The classes as cards, each a row below the one that holds it or that it extends.

import { emptyState, fill, h } from "../dom.js";

export function diagram(canvas, classes) {
  if (!classes.length)
    return fill(canvas, emptyState("No classes yet", h("p", "They appear once the ontology loads.")));
  const links = classes.flatMap((cls) => [
    ...cls.properties.filter((one) => one.nested).map((one) => ({ from: cls.name, to: one.nested, kind: "holds" })),
    ...(cls.extends ? [{ from: cls.extends, to: cls.name, kind: "extends" }] : []),
  ]);
  const cards = new Map(classes.map((cls, at) => [cls.name, card(cls, at === 0)]));
  const rows = levels([...cards.keys()], links).map((names) =>
    h(
      "div.level",
      names.map((name) => cards.get(name)),
    ),
  );
  const lines = h("svg", { "aria-hidden": "true" });
  fill(canvas, h("div.diagram", lines, rows));
  fill(
    lines,
    links.map(({ from, to, kind }) => h(`path.${kind}`, { d: curve(cards.get(from), cards.get(to)) })),
  );
}

function levels(names, links) {
  const [rows, left] = [[], new Set(names)];
  while (left.size) {
    const isBelow = (above) => (name) => links.some(({ from, to }) => to === name && from !== name && above.has(from));
    const free = [...left].filter((name) => !isBelow(left)(name));
    // Classes that hold each other in a circle start with the first.
    rows.push(free.length ? free : [...left].slice(0, 1));
    for (const name of rows.at(-1)) left.delete(name);
  }
  return rows;
}

function card({ name, extends: superclass, key, properties }, isRecord) {
  const rows = properties.map((one) => {
    const kind = one.nested ? h("span.nested", `→ ${one.nested}`) : h("span", one.kind);
    return h("li", h("b", one.name, key.includes(one.name) && h("span.tag", "key")), kind, h("span", one.count));
  });
  const title = h("h3", name, superclass && h("small", ` extends ${superclass}`));
  return h("article", { class: isRecord && "record" }, title, h("ul", rows));
}

function curve(from, to) {
  const middle = (one) => one.offsetLeft + one.offsetWidth / 2;
  if (to.offsetTop <= from.offsetTop) {
    const [[x1, y1], [x2, y2]] = [
      [from, 44],
      [to, 16],
    ].map(([one, down]) => [one.offsetLeft, one.offsetTop + down]);
    return `M${x1} ${y1} C${x1 - 26} ${y1} ${x2 - 26} ${y2} ${x2} ${y2}`;
  }
  const [top, bottom] = [from.offsetTop + from.offsetHeight, to.offsetTop];
  return `M${middle(from)} ${top} V${bottom - 44} C${middle(from)} ${bottom - 10} ${middle(to)} ${bottom - 34} ${middle(to)} ${bottom}`;
}
