import { post, send } from "../api.js";
import {
  button,
  counted,
  download,
  emptyState,
  failure,
  fill,
  h,
  menu,
  panel,
  sentence,
  table,
  tabs,
  warning,
} from "../dom.js";
import { editor, SPARQL } from "../editor.js";
import { withoutBase } from "../stored.js";
import { evidencePanel } from "./evidence.js";

const FORMATS = [
  ["csv", "CSV"],
  ["xlsx", "Excel"],
  ["jsonl", "JSON Lines"],
];
const OWN_IRI = /^urn:ontobase:(record|entity):(\w{8})\w+$/;

const shortened = (text) => text.replace(OWN_IRI, "$1 $2").replace(/^(-?\d+\.\d{6})\d{4,}$/, "$1…");

export function exploreView(base) {
  if (!base.name) return withoutBase("query records");
  const [results, count, evidence] = [h("div.scroll"), h("span.count"), evidencePanel()];
  const sparql = editor({ label: "Query", syntax: SPARQL });
  const question = h("input", {
    "aria-label": "Question",
    placeholder: "Ask in plain words",
    onkeydown: ({ key }) => key === "Enter" && run(),
  });
  const questionBox = h("div.question", question);
  let [isQuestion, asked] = [true, null];
  const modes = tabs(["Question", "SPARQL"], (mode) => {
    isQuestion = mode === "Question";
    [questionBox.hidden, sparql.element.hidden] = [!isQuestion, isQuestion];
  });

  async function run() {
    const asking = (asked = { text: isQuestion ? question.value : sparql.text(), is_question: isQuestion });
    actions.hidden = true;
    fill(count);
    evidence.clear();
    if (!asking.text.trim()) return fill(results, vocabulary(base));
    fill(results, h("p.waiting", "Running…"));
    const answer = await post("explore", asking).catch((error) => error);
    if (asking !== asked) return;
    if (answer instanceof Error) return fill(results, emptyState("There is no answer", failure(answer.message)));
    fill(
      count,
      counted(answer.count, "row"),
      answer.count > answer.rows.length && `, of which ${answer.rows.length} are shown`,
    );
    fill(
      results,
      answer.warnings.map(warning),
      answer.notes?.map((note) => h("p.more", sentence(note))),
      grid(answer, evidence.show),
    );
    fill(
      actions,
      asking.is_question && button("Show the SPARQL", () => edit(answer.sparql)),
      menu("Download…", FORMATS, save),
    );
    actions.hidden = false;
  }

  function edit(text) {
    modes.choose("SPARQL");
    sparql.change(text);
  }

  async function save(format) {
    download(`results.${format}`, await (await send("POST", "explore/download", { ...asked, format })).blob());
  }

  const actions = h("span.actions");
  sparql.element.hidden = true;
  sparql.element.addEventListener(
    "keydown",
    (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && run(),
  );
  sparql.load(firstQuery(base));
  fill(results, vocabulary(base));
  const endpoint = h("span.count", "Endpoint ", h("code", `${location.origin}/sparql`));
  const header = [modes, h("span.spacer"), endpoint, button("Run", run, { class: "primary", title: "Ctrl+Enter" })];
  const element = h(
    "div.view.explore",
    panel("asking", header, questionBox, sparql.element),
    panel("results", [h("h2", "Results"), count, h("span.spacer"), actions], results),
    evidence.element,
  );
  return { element, show: () => isQuestion && question.focus() };
}

function firstQuery({ ontologies }) {
  const [first] = Object.values(ontologies);
  if (!first) return "SELECT * WHERE { ?thing ?property ?value } LIMIT 100";
  const names = first.properties.filter((name) => !name.includes("-") && name !== "record").slice(0, 4);
  const lines = names.map((name) => `  OPTIONAL { ?record :${name} ?${name} }\n`).join("");
  return `SELECT ${names.map((name) => `?${name}`).join(" ") || "*"} WHERE {\n  ?record a :${first.class} .\n${lines}} LIMIT 100`;
}

function vocabulary({ ontologies }) {
  const lines = Object.values(ontologies).map((one) => h("p", h("b", one.class), `: ${one.properties.join(", ")}`));
  return emptyState("Ask about the records", lines);
}

function grid({ columns, rows, sparql }, onPick) {
  if (!rows.length) return emptyState("Nothing was found");
  const cell = ({ subject, solution }, column, texts) => {
    function pick({ target }, text) {
      for (const one of element.querySelectorAll(".picked")) one.classList.remove("picked");
      target.classList.add("picked");
      return onPick({ subject, solution, sparql, column, text });
    }
    return h(
      "td.pickable",
      texts.map((text) => button(shortened(text), (event) => pick(event, text), { title: text })),
    );
  };
  const element = table(
    columns,
    rows.map((row) =>
      h(
        "tr",
        columns.map((column, at) => cell(row, column, row.cells[at])),
      ),
    ),
  );
  return element;
}
