"""The links from each block to those right under it."""

from collections.abc import Iterator

from ontobase.document.articles import Role
from ontobase.layout.articles.blocks import Block
from ontobase.layout.articles.clues import Clues, ramp, score
from ontobase.layout.articles.flow import Flow, Link
from ontobase.layout.articles.sheet import Sheet
from ontobase.layout.articles.texts import reading_on


def links_down(flow: Flow) -> Iterator[tuple[Link, float]]:
    for above in flow.blocks:
        for below in () if above.jump and above.jump.is_onward else flow.near.under[above]:
            if above.opens or not below.opens:
                yield (above, below), score(_clues(above, below, flow))


def _clues(above: Block, below: Block, flow: Flow) -> Clues:
    sheet = flow.sheet
    is_head = above.opens or above.role is Role.BYLINE
    is_text = above.role is below.role is Role.BODY
    return {
        "down: the next in its column": 1,
        "down: from a headline": is_head,
        "down: to a byline": is_head and below.role is Role.BYLINE,
        "down: not the first from the left": _has_rival_to_left(above, below, flow),
        "down: a frame between": sheet.frame_of(above) != sheet.frame_of(below) and not _is_on_bar(above, sheet),
        "text: starts amid a sentence, after a full stop": below.starts_low and below.is_prose,
        **_of_gap(above, below, flow, is_head),
        **({**_of_setting(above, below, sheet), **reading_on(above, below, sheet)} if is_text else {}),
    }


def _of_gap(above: Block, below: Block, flow: Flow, is_head: bool) -> Clues:
    """A rule that is no wider than a head may be part of it."""
    sheet, white = flow.sheet, _white(above, below, flow)
    has_float = bool(flow.between(above, below, flow.floats))
    rule = max((rule.width for rule in flow.rules_between(above, below)), default=0)
    is_ruled = rule > 0.7 * min(sheet.column, below.width)
    is_own = is_head and not has_float and rule < max(above.span.width, below.width) + 2 * sheet.em
    return {
        "down: white space": ramp(white, 3, 20) if sheet.is_rough else ramp(white, 2, 6 + 4 * is_head),
        "down: a rule between": is_ruled * (0.5 if is_own else 1),
        "down: a dash between": rule > 0 and not is_ruled,
        "down: a break across the page": (above, below) in flow.breaks,
        "down: a picture between": has_float * (1 + is_head),
        "down: a headline under a headline": is_head and below.role is Role.HEADLINE and (is_ruled or white > 3),
    }


def _of_setting(above: Block, below: Block, sheet: Sheet) -> Clues:
    return {
        "down: into something wider": below.width > 1.6 * max(above.width, sheet.column),
        "down: another face": sheet.unlikeness(above, below),
    }


def _white(above: Block, below: Block, flow: Flow) -> float:
    """The highest stretch between two blocks that nothing stands in, in font sizes."""
    most, reach = 0.0, above.box.bottom
    fillers = flow.between(above, below, [*flow.floats, *(scrap.box for scrap in flow.scraps)])
    for box in sorted(fillers, key=lambda one: one.top):
        most, reach = max(most, box.top - reach), max(reach, box.bottom)
    return max(most, below.box.top - reach) / flow.sheet.em


def _is_on_bar(block: Block, sheet: Sheet) -> bool:
    """A headline may be printed on a picture or a coloured bar."""
    frame = sheet.frame_of(block) if block.opens else None
    return frame is not None and (frame in sheet.pictures or frame.bottom - block.box.bottom < 2 * sheet.em)


def _has_rival_to_left(above: Block, below: Block, flow: Flow) -> bool:
    rivals = (other for other in flow.near.under[above] if above.opens or not other.opens)
    return any(other.span.left < below.span.left and other.box.top < below.box.bottom for other in rivals)
