"""Several papers as one, with each story told once."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, BinaryIO, Unpack

from ontobase.api.batches import Failures, reported
from ontobase.api.options import check_options, require_sources
from ontobase.api.sources import SourceLike, SourceOptions, open_batch
from ontobase.document.articles import Article
from ontobase.errors import UsageError
from ontobase.files import Target, folder_of
from ontobase.formats import DIGEST_FORMATS, writing
from ontobase.news import page, plain
from ontobase.news.gathering import gathered, is_scrap
from ontobase.news.model import Story
from ontobase.news.sections import BUNDLED, Sections
from ontobase.news.stories import stories_of
from ontobase.output.jsonl import write_json_lines
from ontobase.pipeline.report import Report


class Digest(list[Story]):
    """Stories in the order of their sections. `report` counts the articles as its `records`."""

    def __init__(self, stories: Iterable[Story], report: Report) -> None:
        super().__init__(stories)
        self.report = report

    def write(self, target: Target, format: str | None = None, *, title: str = "News digest") -> None:
        """Write to a file, in the format of its extension, whole or not at all; or to a stream, as JSON Lines.

        Links to the sources are relative to the file, or for a stream to the working folder.
        """
        with writing(target, format, DIGEST_FORMATS) as (stream, format):
            self._write(stream, format, title, folder_of(target))

    def _write(self, stream: BinaryIO, format: str, title: str, folder: Path) -> None:
        if format == "html":
            page.write_html(self, title, folder, stream)
        elif format == "markdown":
            stream.write(("\n\n".join(plain.markdown(self, title, folder)) + "\n").encode())
        else:
            write_json_lines(map(plain.story_object, self), stream)


def digest(
    *sources: SourceLike | Article | Iterable[SourceLike | Article],
    sections: str | Path | None = None,
    sentences: int = 3,
    **options: Unpack[SourceOptions],
) -> Digest:
    """The stories in some papers, saved web pages, JSON Lines files of articles, or `Article`s.

    `sections` is a file like `section_lexicon()`. A summary has at most so many `sentences`.
    """
    check_options(options, SourceOptions)
    require_sources(sources)
    if sentences < 1:
        raise UsageError(f"a summary has at least 1 sentence, not {sentences}")
    lexicon, report, given = Sections(sections), Report(), list(_flat(sources))
    articles = [one for one in given if isinstance(one, Article) and not is_scrap(one)]
    report.records = len(articles)
    found, running = open_batch([one for one in given if not isinstance(one, Article)], options)
    articles += reported(gathered, found, running, report, failures := Failures(options))
    (failures.warn if articles else failures.conclude)(report)
    return Digest(stories_of(articles, lexicon, sentences), report)


def section_lexicon() -> str:
    """The bundled sections and their words, to copy and edit."""
    return BUNDLED.read_text("utf-8")


def _flat(given: Iterable[Any]) -> Iterator[Any]:
    for one in given:
        yield from _flat(one) if isinstance(one, list | tuple | set | Iterator) else [one]
