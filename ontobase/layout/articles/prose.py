"""A chain's text in the order that it is written in: its head, its body as paragraphs, and then what floats in it."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from ontobase.document.articles import ArticleBlock, Role
from ontobase.layout.articles import phrases
from ontobase.layout.articles.blocks import Block
from ontobase.layout.articles.chains import Chain
from ontobase.layout.lines import Line
from ontobase.layout.model import Box
from ontobase.layout.paragraphs import BULLET, Field, is_broken, is_full
from ontobase.layout.writing import StoryText
from ontobase.values.words import words

_INDENT = 0.5
"""In font sizes."""


def story_text(chain: Chain, paper: str | None) -> StoryText:
    flow = [block for block in chain.blocks if block.role not in (Role.JUMP, Role.ASIDE)]
    fields: list[tuple[Role, Field]] = []
    for role, own in groupby(flow, lambda block: block.role):
        blocks = list(own)
        if role is Role.BODY:
            fields += [(role, paragraph) for paragraph in _paragraphs(blocks)]
        elif role is Role.HEADLINE:
            fields.append((role, [line for block in blocks for line in block.lines]))
        elif role is Role.BYLINE:
            fields += [(role, credit) for block in blocks for credit in _credits(block.lines)]
        else:
            fields += [(role, block.lines) for block in blocks]
    fields += [(block.role, block.lines) for block in (*chain.floats, *chain.having(Role.ASIDE, Role.JUMP))]
    return StoryText(chain.kind, paper, fields, [_placed(block) for block in (*chain.blocks, *chain.floats)])


def _placed(block: Block) -> ArticleBlock:
    leaf = block.lines[0].leaf
    box = Box(*leaf.as_scanned(block.box)).rounded()
    return ArticleBlock(block.id, block.role, leaf.number, (*box,), block.text, leaf)


def _credits(lines: list[Line]) -> Iterator[Field]:
    """The line under the writers names their post or their paper, unless the names run on into it."""
    start = 0
    for at, (last, line) in enumerate(pairwise(lines), 1):
        is_closed = len(last.words) > 1 and last.text[-1].isalpha() and not phrases.ends_amid_names(last.text)
        if is_closed and line.text[0].isupper() and line.words[0].text.lower() not in words("name joiners"):
            yield lines[start:at]
            start = at
    yield lines[start:]


def _paragraphs(blocks: list[Block]) -> Iterator[Field]:
    paragraph: Field = []
    for before, block in zip([None, *blocks], blocks, strict=False):
        starts = [before is not None and _starts_block(before, block), *_starts(block.lines)]
        for line, is_start in zip(block.lines, starts, strict=True):
            if is_start:
                yield paragraph
                paragraph = []
            paragraph.append(line)
    yield paragraph


def _starts(lines: list[Line]) -> Iterator[bool]:
    """For each line but the first. A column narrows beside a picture, so its edges are those of the nearest lines."""
    for at, (last, line) in enumerate(pairwise(lines), 1):
        sides = (lines[max(at - 4, 0) : at], lines[at - 1 : at + 3])
        margin = min(max(one.right for one in side) for side in sides) if at > 1 else max(one.right for one in sides[1])
        is_indented = all(line.left - one.left > _INDENT * line.size for one in (last, *lines[at + 1 : at + 2][:1]))
        is_hung = at > 1 and all(
            one.left - line.left > _INDENT * line.size for one in lines[at - 2 : at + 2] if one is not line
        )
        is_spaced = at > 1 and line.top - last.top > 1.35 * (last.top - lines[at - 2].top) > line.size
        yield _is_start(last, line, is_indented or is_hung or is_spaced, is_full(last, line, margin))


def _starts_block(before: Block, block: Block) -> bool:
    last, line = before.lines[-1], block.lines[0]
    is_indented = any(line.left - one.left > _INDENT * line.size for one in block.lines[1:2])
    is_under = line.leaf is last.leaf and last.top < line.top < last.bottom + 3 * line.size and line.left < last.right
    is_filled = len(before.lines) > 1 and is_full(last, line, max(one.right for one in before.lines[-4:]))
    return _is_start(last, line, is_indented or is_under, is_filled)


def _is_start(last: Line, line: Line, is_set_off: bool, is_filled: bool) -> bool:
    if line.text[0].islower() or is_broken(last):
        return False
    if phrases.is_closed(last.text):
        return is_set_off or not is_filled or bool(BULLET.match(line.text))
    return (
        not is_filled
        and last.text[-1] != ","
        and (is_set_off or line.text[0].isupper() or bool(BULLET.match(line.text)))
    )
