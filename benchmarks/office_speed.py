"""Time the readers of office files, against what python-docx needs just to give the text of the same Word files.

    python benchmarks/office_speed.py FOLDER...

Each file is read whole, read for its first page and properties, and catalogued by the `document` ontology. Then
a docx of 500 pages is set against one of 5.
Times are CPU time without start-up, and the best of the rounds counts.
"""

import argparse
import io
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import docx

import ontobase
from ontobase import SourceError, readers
from ontobase.sources import from_content
from ontobase.sources.reading import Reading


def read(content, pages=None):
    return list(readers.read_source(replace(from_content(content, "file", None), reading=Reading.of(pages=pages))))


def read_with_peer(content):
    document = docx.Document(io.BytesIO(content))
    cells = (cell for table in document.tables for row in table.rows for cell in row.cells)
    return [one.text for one in (*document.paragraphs, *cells)]


def milliseconds(function, contents, rounds):
    """For a file, on average."""

    def once(content):
        started = time.process_time()
        function(content)
        return time.process_time() - started

    return 1000 * sum(min(once(content) for _ in range(rounds)) for content in contents) / len(contents)


def milliseconds_to_catalogue(contents, rounds):
    """In one run, as a folder would be. The first round loads the language model."""
    extract = partial(ontobase.extract, ontobase.load_ontology("document"), jobs=0)
    return milliseconds(extract, [contents], rounds + 1) / len(contents)


def files_by_format(folders):
    files = {}
    for path in sorted(path for folder in folders for path in folder.rglob("*")):
        if path.suffix.lower() in readers.office.BY_SUFFIX:
            try:
                read(content := path.read_bytes())
            except SourceError as error:
                print(f"left out {path}: {error}")
            else:
                files.setdefault(readers.office.office_format(from_content(content, "file", None)), []).append(content)
    return files


def long_report(pages):
    document, file = docx.Document(), io.BytesIO()
    for page in range(pages):
        document.add_heading(f"Station {page}")
        for line in range(8):
            document.add_paragraph(f"Reading {page}.{line} was taken at the turn of the tide, in calm weather. " * 4)
        document.add_page_break()
    document.save(file)
    return file.getvalue()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    timed, first_page = partial(milliseconds, rounds=arguments.rounds), partial(read, pages=1)
    for format, contents in files_by_format(arguments.folders).items():
        times = {"whole": timed(read, contents), "first page": timed(first_page, contents)}
        times["catalogued"] = milliseconds_to_catalogue(contents, arguments.rounds)
        print(
            f"{format or 'text':5}{len(contents):4} files",
            *(f"{name} {ms:.1f} ms" for name, ms in times.items()),
            sep="  ",
        )
        if format == "docx":
            peer = timed(read_with_peer, contents)
            print(
                f"python-docx {peer:.1f} ms", *(f"{peer / ms:.1f} times {name}" for name, ms in times.items()), sep="  "
            )
    for pages in (5, 500):
        print(f"first page of {pages:3}: {timed(first_page, [long_report(pages)]):.1f} ms")


if __name__ == "__main__":
    main()
