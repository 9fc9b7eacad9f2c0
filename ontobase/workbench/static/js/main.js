import { get, Refusal } from "./api.js";
import { authorView } from "./author/view.js";
import { emptyState, fill, h, toast } from "./dom.js";
import { exploreView } from "./explore/view.js";
import { mapView } from "./map/view.js";
import { reviewView } from "./review/view.js";
import { samples } from "./samples.js";

addEventListener("unhandledrejection", (event) => {
  toast(event.reason.message, true);
  if (event.reason instanceof Refusal) event.preventDefault();
});

async function start() {
  const [opened, base] = await Promise.all([get("ontology"), get("base"), samples.load()]);
  const author = authorView(opened);
  // Each view keeps its state while another is shown.
  const views = { author, map: mapView(author), review: reviewView(base), explore: exploreView(base) };
  const first = base.name && !opened.file && !samples.all.length ? "review" : "author";
  fill(document.getElementById("base"), base.name);
  fill(
    document.querySelector("main"),
    Object.values(views).map((view) => view.element),
  );

  function route() {
    const name = Object.hasOwn(views, location.hash.slice(1)) ? location.hash.slice(1) : first;
    for (const [own, view] of Object.entries(views)) view.element.hidden = own !== name;
    for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
    return views[name].show();
  }
  addEventListener("hashchange", route);
  route();
}

start().catch((error) => {
  fill(document.querySelector("main"), emptyState("The workbench could not be opened", h("p", error.message)));
});
