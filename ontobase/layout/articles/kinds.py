"""Which chains are articles, and which are adverts, teasers, listings and the like.

Length, sentences and a byline make an article. Prices, sales talk and a frame make an advert.
"""

from ontobase.document.articles import ArticleKind, Role
from ontobase.layout.articles import phrases
from ontobase.layout.articles.chains import Chain
from ontobase.layout.articles.clues import Clues, ramp, score
from ontobase.layout.articles.sheet import Sheet
from ontobase.values.words import words


def mark_kinds(chains: list[Chain], sheet: Sheet) -> None:
    house_styles = {_style(chain) for chain in chains if is_signed(chain)} - {None}
    for chain in chains:
        is_usual = _style(chain) in house_styles and not _is_boxed_offer(chain, sheet)
        is_advert = score(_advert(chain, sheet, is_usual)) > 0
        if not (chain.having(Role.BODY) and score(_article(chain, sheet, is_advert, is_usual)) > 0):
            chain.kind = ArticleKind.ADVERT if is_advert else ArticleKind.OTHER


def _style(chain: Chain) -> tuple[str, str, float] | None:
    headlines, texts = chain.having(Role.HEADLINE), chain.having(Role.BODY)
    return (headlines[0].font, texts[0].font, round(texts[0].size)) if headlines and texts else None


def _is_boxed_offer(chain: Chain, sheet: Sheet) -> bool:
    """A paper sets its small customers' adverts in its own type."""
    text = chain.text(Role.BODY)[:300]
    return sheet.frame_of(chain.blocks[0]) is not None and phrases.has_price(text) and phrases.offers_in(text) > 1


def is_signed(chain: Chain) -> bool:
    """Whether it has a byline or a dateline."""
    bylines = (block.text for block in chain.having(Role.BYLINE))
    is_named = any(phrases.is_byline(text) or phrases.names_a_writer(text) for text in bylines)
    return is_named or any(phrases.has_dateline(block.text) for block in chain.having(Role.BODY)[:1])


def _body_share(chain: Chain, sheet: Sheet) -> float:
    texts = chain.having(Role.BODY)
    return sum(len(one.text) for one in texts if sheet.has_body_face(one)) / max(sum(len(one.text) for one in texts), 1)


def _article(chain: Chain, sheet: Sheet, is_advert: bool, is_usual: bool) -> Clues:
    text = chain.text(Role.BODY)
    tokens = text.split()
    is_teaser = len(tokens) < 30 and phrases.points_to_page(chain.blocks[-1].text)
    figures = sum(token[0].isdigit() for token in tokens) / len(tokens)
    small = sum(token.islower() and token.isalpha() for token in tokens) / len(tokens)
    return {
        "article: any chain": 1,
        "article: headline": bool(chain.having(Role.HEADLINE)),
        "article: byline or dateline": is_signed(chain),
        "article: length": ramp(len(tokens), 15, 80),
        "article: the body's face": _body_share(chain, sheet),
        "article: set like a signed one": is_usual,
        "article: sentences": ramp(small, 0.3, 0.5) * phrases.is_closed(text),
        "article: jump": bool(chain.having(Role.JUMP)) and not is_teaser,
        "article: old type": sheet.is_rough,
        "article: figures": ramp(figures, 0.04, 0.1)
        * ramp(small, 0.45, 0.3)
        * (not sheet.is_rough)
        * (1 - _body_share(chain, sheet) / 2),
        "article: only points to a page": is_teaser,
        "article: a few words": ramp(len(tokens), 22, 8),
        "article: like an advert": is_advert * (1 + _is_marked(chain)),
    }


def _is_marked(chain: Chain) -> bool:
    return any(block.text.lower().strip(" -–—") in words("advert marks") for block in chain.blocks[:2])


def _advert(chain: Chain, sheet: Sheet, is_usual: bool) -> Clues:
    text = " ".join(block.text for block in chain.blocks)
    length = max(text.count(" "), 30)
    talk = sum(word in words("advert words") for word in phrases.plain_words(text[:1500])) + text.count("!")
    return {
        "advert: any chain": 1,
        "advert: says so": _is_marked(chain),
        "advert: framed": sheet.frame_of(chain.blocks[0]) is not None,
        "advert: prices and addresses": ramp(phrases.offers_in(text[:1500]) / length, 0.01, 0.05),
        "advert: sales talk": ramp(talk / length, 0.03, 0.1),
        "advert: none of the body's face": _body_share(chain, sheet) < 0.2,
        "advert: set like a signed article": is_usual or is_signed(chain),
    }
