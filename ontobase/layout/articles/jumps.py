"""Articles that go on at another page. A page waits until the rest of each of its articles has come, or cannot.

A notice is matched to its rest by printed page number, keyword, "Continued from" line and text. A sentence may also
run on to the next page without one.
"""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from ontobase.document.articles import ArticleKind, Role
from ontobase.layout.articles import phrases
from ontobase.layout.articles.blocks import Block
from ontobase.layout.articles.chains import Chain
from ontobase.layout.articles.clues import Clues, score
from ontobase.layout.articles.kinds import is_signed
from ontobase.layout.articles.pages import NewsPage
from ontobase.layout.articles.texts import Topics, reading_on
from ontobase.similarity.assignment import best_pairs

MOST_WAITING = 150
"""How many pages are held for an article whose rest does not come."""
_Other = TypeVar("_Other")
_HEAD = (Role.KICKER, Role.HEADLINE, Role.DECK)


def with_jumps_joined(pages: Iterable[NewsPage | _Other]) -> Iterator[NewsPage | _Other]:
    """The rest of an article is moved to the page that it starts on."""
    waiting: list[NewsPage | _Other] = []
    for page in pages:
        if isinstance(page, NewsPage):
            _join([chain for one in waiting if isinstance(one, NewsPage) for chain in one.articles], waiting, page)
        waiting.append(page)
        while waiting and (len(waiting) > MOST_WAITING or not _may_go_on(waiting[0], page)):
            yield waiting.pop(0)
    yield from waiting


def _may_go_on(page: object, latest: object) -> bool:
    if not isinstance(page, NewsPage):
        return False
    number = latest.sheet.leaf.number if isinstance(latest, NewsPage) else 0
    return any(_onward(chain) or _last_page(chain) == number for chain in page.articles)


def _onward(chain: Chain) -> phrases.Jump | None:
    jump = chain.blocks[-1].jump
    return jump if jump and jump.is_onward else None


def _back(chain: Chain) -> phrases.Jump | None:
    return next((block.jump for block in chain.blocks[:5] if block.jump and not block.jump.is_onward), None)


def _last_page(chain: Chain) -> int:
    return chain.blocks[-1].lines[0].leaf.number


def _join(articles: list[Chain], waiting: Iterable[object], page: NewsPage) -> None:
    before = [chain for chain in articles if _last_page(chain) == page.sheet.leaf.number - 1]
    closing = max(before, key=lambda one: _corner(one.blocks[-1]), default=None)
    starts = [chain for chain in articles if _onward(chain) or chain is closing]
    rests = [chain for chain in page.chains if chain.kind is not ArticleKind.MASTHEAD and chain.having(Role.BODY)]
    labels = {one.sheet.leaf.number: one.label for one in waiting if isinstance(one, NewsPage)}
    topics = Topics([chain.text(Role.BODY) for chain in (*starts, *rests)])
    gains = {}
    for row, start in enumerate(starts):
        for column, rest in enumerate(rests):
            gain = score(_clues(start, rest, labels.get(_last_page(start), ""), page))
            shared = topics.shared(row, len(starts) + column) if gain > -2.5 else 0
            gains[row, column] = gain + score({"text: shared terms": shared})
    for row, column in best_pairs(gains).items():
        _append(starts[row], rests[column])
        page.chains.remove(rests[column])


def _corner(block: Block) -> float:
    return block.box.right + block.box.bottom


def _clues(start: Chain, rest: Chain, start_label: str, page: NewsPage) -> Clues:
    onward, back = _onward(start), _back(rest)
    first = rest.having(Role.BODY)[0]
    is_headless = not rest.having(Role.HEADLINE)
    keyword = set(phrases.plain_words(onward.keyword)) if onward else set()
    heads = set(phrases.plain_words(f"{rest.text(*_HEAD)} {back.keyword if back else ''}"))
    is_next = _last_page(start) == page.sheet.leaf.number - 1
    is_first = rest is next(iter(page.articles), None) and first.box.top < page.sheet.leaf.height / 3
    return {
        "jump: any pair": 1,
        "jump: on the page that is named": onward is not None and onward.page == page.label,
        "jump: on another page than is named": onward is not None
        and onward.page not in ("", page.label)
        and (1 if page.masthead.folio else 0.5),
        "jump: names the page that it comes from": back is not None
        and (back.page == start_label if back.page else is_next)
        and (1 if onward else 0.5),
        "jump: keyword": bool(keyword) and keyword <= heads,
        "jump: another keyword": bool(keyword and back and back.keyword and keyword.isdisjoint(heads)),
        "jump: has a byline of its own": is_signed(rest) and not back,
        "jump: does not say that it goes on": back is None and not is_headless,
        "jump: first on the next page, with no headline": is_next
        and not (onward and onward.page)
        and is_first
        and is_headless,
        **reading_on(start.having(Role.BODY)[-1], first, page.sheet),
    }


def _append(start: Chain, rest: Chain) -> None:
    """The headline over the rest only helps to find it."""
    for block in rest.having(*_HEAD, Role.BYLINE):
        block.role = Role.JUMP
    start.blocks += rest.blocks
    start.floats += rest.floats
