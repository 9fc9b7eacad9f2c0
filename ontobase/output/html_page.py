"""A page that needs no other file: a document's text with its values marked, beside what was made of it."""

import html
from base64 import b64encode
from collections.abc import Container, Iterable, Iterator
from hashlib import sha256
from itertools import pairwise
from typing import BinaryIO, NamedTuple

from ontobase.document.place import Place
from ontobase.output.cells import visible

# The policy keeps a page free of other scripts, and off the network, even if some text were to go unescaped.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
STYLE = """
:root { color-scheme: light dark; font: 15px/1.45 system-ui, sans-serif; }
body { margin: 1rem 1.5rem; overflow-wrap: anywhere; }
h1 { font-size: 1.3rem; } h2 { font-size: 1.1rem; } h3 { font-size: 1rem; margin: 0; }
.pair { display: grid; grid-template-columns: 1fr 1fr; gap: 1rem; align-items: start; }
.text, article { box-sizing: border-box; margin: 0 0 .7rem; padding: .7rem; border: 1px solid #8886;
  border-radius: 6px; }
.pair > * { max-height: calc(100vh - 8rem); overflow: auto; }
.text { order: -1; white-space: pre-wrap; font: 13px/1.7 ui-monospace, monospace; }
.text summary { margin: .2rem 0; padding: 0 .4rem; background: #8882; font-family: system-ui, sans-serif; }
.text summary::after { content: attr(title); opacity: .75; }
mark { background: #fd5; color: #000; scroll-margin: 4rem 0; }
mark[data-names]::after { content: attr(data-names); display: inline-block; margin-left: .2rem; padding: 0 .2rem;
  font: 10px/1.3 system-ui, sans-serif; background: #543; color: #fff; }
mark.passed { background: none; color: inherit; border-bottom: 2px dotted #d55; }
mark:target { outline: 3px solid #27e; }
.leaves { order: -1; } .leaves figure { margin: 0 0 .7rem; } figcaption { font-size: .8rem; opacity: .75; }
figure > div { position: relative; border: 1px solid #8886; } figure img { display: block; width: 100%; }
figure i { position: absolute; background: #fd54; outline: 1px solid #c80; scroll-margin: 6rem 0; }
figure i.passed { background: none; outline: 1px dotted #d55; }
figure i:target, figure i:hover { outline: 3px solid #27e; z-index: 1; }
figure i:target::after { content: attr(title); position: absolute; bottom: calc(100% + 3px); left: -3px;
  padding: 0 .2rem; font: 11px/1.3 system-ui, sans-serif; white-space: nowrap; background: #27e; color: #fff; }
table { border-collapse: collapse; width: 100%; margin: .4rem 0; }
th, td { padding: .2rem .6rem .2rem 0; border-top: 1px solid #8883; text-align: left; vertical-align: top; }
th { width: 25%; overflow-wrap: normal; font-weight: 500; }
td > table { margin: 0 0 .4rem; } td > table tr:first-child > * { border: none; padding-top: 0; }
a { text-decoration: none; } a:hover { text-decoration: underline; }
p { margin: .3rem 0; } small { opacity: .75; font-weight: normal; } .warning { color: #c60; }
td small { float: right; margin-left: .5rem; }
.clues { font-size: .8rem; } td .clues { margin-bottom: .7rem; }
.clues span { display: inline-block; margin: 1px 0; padding: 0 .3rem; border-radius: 4px; background: #2a53; }
.clues .against { background: #d443; }
summary { cursor: pointer; }
@media (max-width: 50rem) { .pair { grid-template-columns: 1fr; } .pair > div:first-child { max-height: none; } }
"""
_CONTEXT = 3
"""How many lines stay in view on either side of a mark."""
_FOLDED_FROM = 8


class Mark(NamedTuple):
    start: int
    end: int
    name: str
    is_taken: bool
    place: Place


def escaped(text: str) -> str:
    return html.escape(visible(text))


def write_page(title: str, body: Iterable[str], stream: BinaryIO, style: str = STYLE, script: str = "") -> None:
    """The policy lets no script run but the given one."""
    digest = b64encode(sha256(script.encode()).digest()).decode()
    policy = _POLICY + f"; script-src 'sha256-{digest}'" * bool(script)
    head = (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escaped(title)}</title>\n<style>{style}</style>\n<h1>{escaped(title)}</h1>\n"
    )
    stream.write(head.encode())
    for markup in body:
        stream.write(f"{markup}\n".encode())
    stream.write(f"<script>{script}</script>\n".encode() * bool(script) + b"</html>\n")


def link(document: int, start: int, text: str) -> str:
    """A link to the mark that starts at an offset. `document` tells the documents of one page apart."""
    return f'<a href="#d{document}-{start}">{escaped(text)}</a>'


def marked_text(document: int, text: str, marks: Iterable[Mark], drawn: Container[int] = ()) -> str:
    """The marks that start at the offsets in `drawn` are linked to elsewhere."""
    return f'<div class="text">{"".join(_pieces(document, text, marks, drawn))}</div>'


def _pieces(document: int, text: str, marks: Iterable[Mark], drawn: Container[int]) -> Iterator[str]:
    """Marks may overlap and elements may not, so the text is cut wherever a mark starts or ends."""
    starting: dict[int, list[Mark]] = {}
    cuts = {0, len(text)}
    for mark in dict.fromkeys(marks):
        starting.setdefault(mark.start, []).append(mark)
        cuts.update((mark.start, mark.end))
    covering: list[Mark] = []
    for start, end in pairwise(sorted(cuts)):
        covering = [mark for mark in (*covering, *starting.get(start, ())) if mark.end > start]
        if not covering:
            yield _folded(text[start:end]) if starting else escaped(text)
            continue
        taken = [mark for mark in covering if mark.is_taken]
        look = f'title="{_names(taken)}"' if taken else f'class="passed" title="not taken: {_names(covering)}"'
        if ending := [mark for mark in taken if mark.end == end]:
            look += f' data-names="{_names(ending)}"'
        anchor = "" if start in drawn else f' id="d{document}-{start}"'
        yield f"<mark{anchor} {look}>{escaped(text[start:end])}</mark>"


def _names(marks: list[Mark]) -> str:
    return escaped(", ".join(dict.fromkeys(mark.name for mark in marks)))


def _folded(unmarked: str) -> str:
    """A real page opens with screens of menus, which would push every mark out of sight."""
    lines = unmarked.split("\n")
    hidden = lines[_CONTEXT:-_CONTEXT]
    if len(hidden) < _FOLDED_FROM:
        return escaped(unmarked)
    before, middle, after = (escaped("\n".join(own)) for own in (lines[:_CONTEXT], hidden, lines[-_CONTEXT:]))
    # The summary's words come from the style sheet, so that a copy of the text is the document's alone.
    return f'{before}\n<details><summary title="{len(hidden):,} more lines"></summary>{middle}\n</details>{after}'
