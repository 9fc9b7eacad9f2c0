"""What a deposited folder holds."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Unpack

from ontobase import bundled
from ontobase.api.batches import Failures
from ontobase.api.ontologies import OntologyLike, load_ontology
from ontobase.api.options import check_options
from ontobase.api.sources import BatchOptions, open_batch
from ontobase.appraisal import lists
from ontobase.appraisal.duplicates import duplicates_of
from ontobase.appraisal.model import AppraisedFile, Duplicates
from ontobase.appraisal.output import DATABASE, DUPLICATES, FILES, MANIFEST, REPORT, check_folders, check_origin
from ontobase.appraisal.report import Page
from ontobase.appraisal.run import Run
from ontobase.errors import Cause, SourceError, UsageError
from ontobase.files import output_errors, whole_file
from ontobase.ontology.model import Ontology
from ontobase.pipeline.extractor import Extractor, Options
from ontobase.pipeline.report import Report
from ontobase.sources import identity_from
from ontobase.store.database import Database
from ontobase.store.ingest import writer
from ontobase.store.settings import settings_of


class AppraiseOptions(BatchOptions, total=False):
    password: str | None
    """Opens locked PDFs and zips."""
    language: str | None
    """The languages of scans, for OCR."""


@dataclass(frozen=True)
class Appraisal:
    """What `appraise` found and wrote. `report.unchanged` counts the files that an earlier run had done."""

    output: Path
    files: list[AppraisedFile]
    duplicates: list[Duplicates]
    report: Report


def appraise(
    folder: str | os.PathLike[str],
    output: str | os.PathLike[str],
    *,
    ontologies: OntologyLike | Sequence[OntologyLike] = (),
    ocr: bool = False,
    **options: Unpack[AppraiseOptions],
) -> Appraisal:
    """List, identify, hash, read and catalogue every file under `folder`, which is only read, and write to `output`.

    `ontologies` are those whose records are sought too. With `ocr`, pictures and scanned pages are read.
    A file that is damaged, locked or unreadable gets its row, and counts as a failure.
    """
    check_options(options, AppraiseOptions)
    source, out = os.fspath(folder), Path(output)
    check_folders(source, out)
    extractors = _extractors([ontologies] if isinstance(ontologies, str | os.PathLike | Ontology) else ontologies)
    sources, running = open_batch([source], {**options, "ocr": ocr}, base=out, everything=True)
    prefix, own = identity_from(source, str(out)) + "/", [settings_of(one) for one in extractors]
    # A password is kept nowhere, not even as a hash. Locked files are tried again whenever one is given.
    settings = settings_of(extractors[0], own, ocr, options.get("language"))
    with output_errors(str(out)), ExitStack() as stack:
        out.mkdir(parents=True, exist_ok=True)
        database = Database(out / DATABASE, create=True)
        check_origin(database, prefix, source)
        writers = [stack.enter_context(writer(database, one.ontology, one.cls.name, settings)) for one in extractors]
        run = Run(out, prefix, extractors, writers, running, failures := Failures(options))
        run.examine(sources)
        if not run.files:
            raise SourceError(Cause.EMPTY, "the folder holds no file", source)
        run.forget_the_rest()
    files = list(run.files.values())
    found = Appraisal(out, files, duplicates_of(files), replace(run.report, skipped=sources.skipped))
    _write(found, Path(os.path.abspath(source)).name, [one.ontology.name for one in extractors[1:]])
    failures.warn(found.report)
    return found


def _extractors(ontologies: Sequence[OntologyLike]) -> list[Extractor]:
    loaded = [load_ontology(one) for one in (bundled.ONTOLOGIES / "document.yaml", *ontologies)]
    names = [one.name for one in loaded]
    if twice := [name for name in names if names.count(name) > 1]:
        raise UsageError(f"two ontologies are named {twice[0]}; `document` is always used, and each counts once")
    return [Extractor(one, Options(evidence=True)) for one in loaded]


def _write(found: Appraisal, name: str, ontologies: list[str]) -> None:
    with whole_file(found.output / FILES) as stream:
        lists.write_files(found.files, ontologies, stream)
    with whole_file(found.output / DUPLICATES) as stream:
        lists.write_duplicates(found.duplicates, stream)
    with whole_file(found.output / MANIFEST) as stream:
        lists.write_manifest(found.files, stream)
    with whole_file(found.output / REPORT) as stream:
        Page(name, found.files, found.duplicates, ontologies).write(stream)
