"""What Oxigraph answered, kept as bytes that can be read again and again, in any thread."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import BinaryIO, ClassVar

from pyoxigraph import Literal, QueryResultsFormat, QuerySolutions, RdfFormat, Triple, parse, parse_query_results

from ontobase.errors import OutputError
from ontobase.formats import RDF_FORMATS, SOLUTION_FORMATS
from ontobase.output.rdf import write_statements

_SYNTAXES = {"json": QueryResultsFormat.JSON, "xml": QueryResultsFormat.XML, "tsv": QueryResultsFormat.TSV}
_NOT_IN_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]")


@dataclass(frozen=True)
class SolutionsAnswer:
    """The answer to SELECT or ASK, in the standard JSON form."""

    document: bytes
    boolean: bool | None

    forms: ClassVar = "SELECT and ASK"
    own_formats: ClassVar[tuple[str, ...]] = SOLUTION_FORMATS

    def variables(self) -> list[str]:
        results = parse_query_results(self.document, QueryResultsFormat.JSON)
        return [each.value for each in results.variables] if isinstance(results, QuerySolutions) else ["boolean"]

    def rows(self) -> Iterable[Iterable[object]]:
        results = parse_query_results(self.document, QueryResultsFormat.JSON)
        return results if isinstance(results, QuerySolutions) else [[Literal(bool(results))]]

    def write(self, stream: BinaryIO, format: str) -> None:
        written = parse_query_results(self.document, QueryResultsFormat.JSON).serialize(format=_SYNTAXES[format]) or b""
        if format == "xml" and _NOT_IN_XML.search(written):
            raise OutputError("the results hold a control character, which XML cannot; write json or tsv")
        stream.write(written if written.endswith(b"\n") else written + b"\n")


@dataclass(frozen=True)
class GraphAnswer:
    """The answer to CONSTRUCT or DESCRIBE, as N-Triples."""

    document: bytes
    prefixes: dict[str, str]

    boolean: ClassVar = None
    forms: ClassVar = "CONSTRUCT and DESCRIBE"
    own_formats: ClassVar[tuple[str, ...]] = RDF_FORMATS

    def variables(self) -> list[str]:
        return ["subject", "predicate", "object"]

    def rows(self) -> Iterator[Triple]:
        # A line is a triple, so sorting the lines brings each subject's together.
        lines = sorted(set(self.document.splitlines(keepends=True)))
        return (quad.triple for quad in parse(b"".join(lines), RdfFormat.N_TRIPLES))

    def write(self, stream: BinaryIO, format: str) -> None:
        used = {prefix: iri for prefix, iri in self.prefixes.items() if f"<{iri}".encode() in self.document}
        write_statements(self.rows(), stream, format, used)


Answer = SolutionsAnswer | GraphAnswer
