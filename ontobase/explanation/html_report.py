"""An explanation as a web page."""

from collections.abc import Iterator
from typing import BinaryIO

from ontobase.explanation.model import Clues, ExplainedCandidate, ExplainedRegion, Explanation
from ontobase.explanation.phrases import by_property, layout_sentence, reading, verdict
from ontobase.output.html_leaves import source_view
from ontobase.output.html_page import Mark, escaped, link, write_page
from ontobase.output.html_records import record_markup

_DOCUMENT = 1


def write_html_report(explanation: Explanation, stream: BinaryIO) -> None:
    write_page(f"Explanation of {explanation.source}", _body(explanation), stream)


def _body(explanation: Explanation) -> Iterator[str]:
    yield from (f'<p class="warning">{escaped(warning)}</p>' for warning in explanation.warnings)
    yield '<div class="pair"><div>'
    for layout in explanation.layouts:
        yield f"<article>{escaped(layout_sentence(layout))}{_sum(layout.score, layout.clues)}</article>"
    number, is_alone = 0, len(explanation.regions) == 1
    for region in explanation.regions:
        number += region.record is not None
        yield f"<article>{''.join(_region(region, number, is_alone))}</article>"
    if explanation.outside:
        yield f"<article><h3>Outside the records</h3>{_candidates(explanation.outside, is_open=False)}</article>"
    marks = (Mark(one.start, one.end, one.property, one.taken, one.place) for one in explanation.candidates)
    yield f"</div>{source_view(_DOCUMENT, explanation.text, marks)}</div>"


def _region(region: ExplainedRegion, number: int, is_alone: bool) -> Iterator[str]:
    if region.record is None:
        yield f"<h3>No record: {escaped(region.reason)}</h3>"
    else:
        yield record_markup(_DOCUMENT, number, region.record)
    yield _sum(region.score, region.clues)
    yield from (f"<p><b>{escaped(name)}</b> is empty: {escaped(why)}</p>" for name, why in region.empty.items())
    if region.candidates:
        yield _candidates(region.candidates, is_open=is_alone)


def _candidates(candidates: list[ExplainedCandidate], is_open: bool) -> str:
    rows = "".join(
        f"<tr><th>{escaped(name)}</th><td>{''.join(map(_candidate, own))}</td></tr>"
        for name, own in by_property(candidates).items()
    )
    summary = f"<summary>Candidates ({len(candidates)})</summary>"
    return f"<details{' open' if is_open else ''}>{summary}<table>{rows}</table></details>"


def _candidate(one: ExplainedCandidate) -> str:
    account = f"{escaped(reading(one))}; " + ("<b>taken</b>" if one.taken else escaped(verdict(one)))
    return f"<div>{link(_DOCUMENT, one.start, one.text)} {account}{_sum(one.score, one.clues)}</div>"


def _sum(score: float, clues: Clues) -> str:
    terms = (
        f'<span class="{"for" if weight > 0 else "against"}">{escaped(name)} {weight:+.2f}</span>'
        for name, weight in clues
    )
    return f'<p class="clues">score {score:+.2f}: {" ".join(terms)}</p>' if clues else ""
