"""What a query's process does. Each function takes the knowledge base first, and gives plain data."""

import io
from itertools import islice
from typing import Any

from pyoxigraph import RdfFormat, parse, serialize

import ontobase
from ontobase.api.tracing import Witness
from ontobase.output.cells import cell_text, well_formed
from ontobase.store.sparql.tokens import read_query
from ontobase.workbench.messages import key_of

_SHOWN_ROWS = 500


def written(base: ontobase.KnowledgeBase, text: str, is_question: bool, format: str) -> bytes:
    stream = io.BytesIO()
    result = ontobase.ask(base.path, text) if is_question else base.query(_text(text))
    result.write(stream, "ntriples" if format == "rdfxml" else format)
    if format == "rdfxml":
        return serialize(parse(stream.getvalue(), RdfFormat.N_TRIPLES), format=RdfFormat.RDF_XML) or b""
    return stream.getvalue()


def negotiated(
    base: ontobase.KnowledgeBase, sparql: str, of_solutions: str | None, of_graphs: str | None
) -> tuple[bool, bytes | None]:
    """Whether the results are a graph, and their bytes if there is a format for them."""
    is_graph = read_query(sparql).form in ("CONSTRUCT", "DESCRIBE")
    format = of_graphs if is_graph else of_solutions
    return is_graph, written(base, sparql, False, format) if format else None


def of_query(base: ontobase.KnowledgeBase, sparql: str) -> dict[str, Any]:
    result = base.query(_text(sparql))
    rows = [
        {"cells": [_texts(row.get(name)) for name in result.variables], "solution": terms}
        for row, terms in islice(zip(result, result.terms(), strict=True), _SHOWN_ROWS)
    ]
    count = sum(1 for _ in result.terms())
    return {"columns": result.variables, "rows": rows, "count": count, "sparql": sparql, "warnings": result.warnings}


def of_question(base: ontobase.KnowledgeBase, question: str) -> dict[str, Any]:
    answer = ontobase.ask(base.path, question)
    shown = list(islice(zip(answer.flat_rows(), answer.subjects, strict=True), _SHOWN_ROWS))
    columns = [name for name in answer.columns if any(_texts(row[name]) for row, _ in shown)]
    rows: list[dict[str, Any]] = [
        {"cells": [_texts(row[name]) for name in columns], "subject": thing} for row, thing in shown
    ]
    if rows and not answer.subjects[0]:  # A count or an average has no thing of its own, and is traced by its query.
        rows = [row | {"solution": terms} for row, terms in zip(rows, base.query(answer.sparql).terms(), strict=False)]
    unread = [f"not understood, and left out: {', '.join(answer.not_understood)}"] * bool(answer.not_understood)
    return {
        "columns": columns,
        "rows": rows,
        "count": len(answer),
        "sparql": answer.sparql,
        "warnings": unread,
        "notes": answer.warnings,
    }


def _texts(value: Any) -> list[str]:
    if isinstance(value, list):
        return [text for one in value for text in _texts(one)]
    return [] if value is None else [cell_text(value)]


def traced(
    base: ontobase.KnowledgeBase,
    subject: str | None,
    sparql: str,
    solution: dict[str, str | None],
    column: str,
    text: str,
) -> list[dict[str, Any]]:
    found = base.witnesses(subject, column, text) if subject else base.trace(sparql, solution, column, text)
    return list(map(_witness_json, found))


def _witness_json(one: Witness) -> dict[str, Any]:
    where = {"name": one.property, "start": one.evidence and one.evidence.start}
    return {
        "id": key_of(one.ontology, one.record),
        "source": well_formed(one.source),
        "value": cell_text(one.value),
        **where,
    }


def _text(sparql: str) -> str:
    """`query` takes a text that ends in .rq for the name of a file, and a request must name no file."""
    return f"{sparql} "
