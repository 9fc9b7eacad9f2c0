"""The roles that only a block's place in its chain shows: kicker, deck, byline, subhead and aside."""

from itertools import takewhile

from ontobase.document.articles import Role
from ontobase.layout.articles import phrases
from ontobase.layout.articles.blocks import Block
from ontobase.layout.articles.chains import Chain
from ontobase.layout.articles.sheet import Sheet

_LONGEST_DECK = 50
_LONGEST_BYLINE = 14
_LONGEST_SUBHEAD = 10
"""All in words."""


def mark_heads(chain: Chain, sheet: Sheet) -> None:
    text = max(chain.having(Role.BODY), key=lambda block: len(block.text), default=None)
    head = list(takewhile(lambda block: not _is_text(block, text, sheet), chain.blocks))
    if displays := [block for block in head if block.role is Role.HEADLINE]:
        _mark_around_headline(head, displays, sheet)
    if text and not sheet.is_rough:
        _mark_tail([block for block in chain.blocks[len(head) :] if block.role is Role.BODY], text)
    for block in chain.blocks[len(head) : -1]:
        if block.role is Role.BODY and _is_subhead(block, sheet):
            block.role = Role.SUBHEAD
    looks = {(block.font, block.size) for block in chain.having(Role.SUBHEAD)}
    if len(head) > 1 and (head[-1].font, head[-1].size) in looks and not phrases.is_byline(head[-1].text):
        head[-1].role = Role.SUBHEAD


def _mark_tail(body: list[Block], text: Block) -> None:
    """What follows the text in another family of type is a note or a box of facts."""
    tail = list(takewhile(lambda block: _family(block) != _family(text), reversed(body)))
    if tail and not tail[-1].starts_low and 2 * sum(len(one.text) for one in tail) < sum(len(one.text) for one in body):
        for block in tail:
            block.role = Role.ASIDE


def _family(block: Block) -> str:
    return block.font[:4].lower()


def _is_text(block: Block, text: Block | None, sheet: Sheet) -> bool:
    """`text` is the chain's longest block, which shows how its body is set."""
    if block.role is not Role.BODY or text is None:
        return False
    if block is text or len(block.words) > _LONGEST_DECK or phrases.has_dateline(block.text):
        return True
    if block.words[0] in sheet.initials:
        return True
    if sheet.is_rough:
        return block.size < 1.12 * text.size and not (block.is_bold and not text.is_bold) and len(block.words) > 5
    return block.font == text.font and abs(block.size - text.size) < 0.05 * text.size and not _is_name(block)


def _is_name(block: Block) -> bool:
    is_capitalised = all(word.text[0].isupper() for word in block.words) and not phrases.is_closed(block.text)
    return len(block.words) < 7 and (is_capitalised or phrases.names_a_writer(block.text))


def _mark_around_headline(head: list[Block], displays: list[Block], sheet: Sheet) -> None:
    if len(displays) > 1 and _is_label(displays[0], displays[1], sheet):
        displays = displays[1:]
    largest = max(block.size for block in displays)
    main = next(block for block in displays if block.size > (0.75 if sheet.is_rough else 0.95) * largest)
    at = head.index(main)
    for block in head[:at]:
        block.role = Role.KICKER if block.role in (Role.HEADLINE, Role.BODY) else block.role
    for before, block in zip(head[at:], head[at + 1 :], strict=False):
        if block.role in (Role.HEADLINE, Role.BODY):
            block.role = _role_after(before, block, sheet)


def _is_label(block: Block, following: Block, sheet: Sheet) -> bool:
    """The standing head of a column of briefs may be larger than the headlines under it."""
    is_near_size = 0.65 * block.size < following.size and (following.is_bold or following.font != sheet.font)
    return (
        block.text.isupper()
        and len(block.words) < 4
        and not following.text.isupper()
        and is_near_size
        and not sheet.is_rough
    )


def _role_after(before: Block, block: Block, sheet: Sheet) -> Role:
    is_close = block.box.top - before.box.bottom < block.size
    if before.role is block.role is Role.HEADLINE and is_close and 0.93 < block.size / before.size < 1.07:
        return Role.HEADLINE
    if len(block.words) > _LONGEST_BYLINE or block.size > 1.35 * sheet.em:
        return Role.DECK
    capitalised = sum(word.text[0].isupper() for word in block.words) / len(block.words)
    is_like_name = capitalised > 0.65 and not sheet.is_rough and not any(map(str.isdigit, block.text))
    is_credit = before.role is Role.BYLINE and not phrases.is_closed(block.text)
    return Role.BYLINE if is_like_name or is_credit or phrases.names_a_writer(block.text) else Role.DECK


def _is_subhead(block: Block, sheet: Sheet) -> bool:
    is_set_off = block.is_bold or (not sheet.is_rough and not sheet.has_body_face(block))
    is_short = len(block.words) <= _LONGEST_SUBHEAD and len(block.lines) < 3
    return is_set_off and is_short and not block.starts_low and block.text[-1] not in ".,-;"
