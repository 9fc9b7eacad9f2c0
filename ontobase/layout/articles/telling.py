"""Whether a page is a newspaper's, and so is to be read article by article."""

from collections import Counter
from itertools import pairwise

from ontobase.document.articles import Role
from ontobase.layout.articles.clues import Clues, ramp, score
from ontobase.layout.articles.kinds import is_signed
from ontobase.layout.articles.pages import NewsPage

_OFFICE_PAPER = 7000
"""The area of A4 or Letter, in squares of the smallest type that is usual on it."""


def is_newspaper(page: NewsPage, follows_one: bool) -> bool:
    return score(_clues(page, follows_one)) > 0


def _clues(page: NewsPage, follows_one: bool) -> Clues:
    sheet, articles = page.sheet, page.articles
    headlines = [block for chain in articles for block in chain.having(Role.HEADLINE)[:1]]
    large = [block for block in headlines if sheet.is_rough or block.size > 1.35 * sheet.em]
    read = sum(len(block.words) for chain in articles for block in chain.blocks)
    return {
        "page: any page": 1,
        "page: columns of prose": ramp(_columns(page), 0.5, 4),
        "page: headlines": ramp(len(large), 0, 3),
        "page: a headline across columns": any(block.width > 1.3 * sheet.column for block in large),
        "page: larger than office paper": ramp(
            sheet.leaf.width * sheet.leaf.height / sheet.em**2 / _OFFICE_PAPER, 1, 1.4
        ),
        "page: bylines, datelines or jumps": ramp(
            sum(is_signed(one) + len(one.having(Role.JUMP)) for one in articles), 0.5, 2
        ),
        "page: follows a newspaper's page": follows_one,
        "page: little of it is articles": ramp(read / max(len(page.geometry.words), 1), 0.4, 0.1),
    }


def _columns(page: NewsPage) -> int:
    lines: Counter[float] = Counter()
    for block in (one for chain in page.articles for one in chain.having(Role.BODY) if one.is_prose):
        lines[block.box.left] += len(block.lines)
    return bool(lines) + sum(far - near > 0.6 * page.sheet.column for near, far in pairwise(sorted(lines)))
