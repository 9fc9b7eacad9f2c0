"""Which of a page's forms leads to the records."""

from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from ontobase.crawl.addresses import path_of
from ontobase.crawl.dimensions import is_setting
from ontobase.crawl.fields import target_of
from ontobase.crawl.forms import Form, caption_of, forms_of
from ontobase.crawl.page import WebPage, attribute, lineage, names_of
from ontobase.crawl.wording import has, plain
from ontobase.errors import UsageError
from ontobase.recognize.targets import Target

_MARGINS = ("header", "nav", "footer")
_CLOSE = 1


@dataclass(frozen=True)
class Offer:
    """A form, and how much speaks for it."""

    number: int
    form: Form
    score: float
    is_specific: bool
    """Whether it is more than a box for any words."""
    names_a_property: bool
    bar: str | None
    """Why it is never submitted."""

    def __str__(self) -> str:
        fields = ", ".join(one.name for one in self.form.fields()) or "no fields"
        path = path_of(self.form.action() or "")
        return f"form {self.number} ({'POST' if self.form.posts() else 'GET'} {path}: {fields})"


def offers_of(page: WebPage, targets: Sequence[Target]) -> list[Offer]:
    """In the page's order, from 1."""
    return [_offer(number, form, targets) for number, form in enumerate(forms_of(page), 1)]


def contenders(offers: Sequence[Offer]) -> list[Offer]:
    """The best, and those that come close to it. A form that stands twice on the page counts once."""
    ranked = sorted((one for one in offers if one.score > 0 and not one.bar), key=lambda one: -one.score)
    close = [one for one in ranked if one.score > ranked[0].score - _CLOSE]
    return list({str(one).partition("(")[2]: one for one in reversed(close)}.values())[::-1]


def named(offers: Sequence[Offer], name: str) -> Offer:
    """By its number, id, name or action."""
    for offer in offers:
        node = offer.form.node
        if name in (str(offer.number), *(attribute(node, one) for one in ("id", "name", "action"))):
            if offer.bar:
                raise UsageError(f"{offer} is never submitted: {offer.bar}")
            return offer
    raise UsageError(f"the page has no form {name!r}; it has {'; '.join(map(str, offers)) or 'none'}")


def _offer(number: int, form: Form, targets: Sequence[Target]) -> Offer:
    fields = [one for one in form.fields() if not is_setting(one) or target_of(one, targets)]
    matched = sum(bool(target_of(one, targets)) for one in fields if not has(one.words, "ordering"))
    choices = sum(len(one.choices) > 1 for one in fields)
    action = form.action()
    said = plain(
        *(one.words for one in fields),
        caption_of(form.submitter) if form.submitter else "",
        urlsplit(action or "").path,
    )
    said += " " + plain(
        names_of(form.node), attribute(form.node, "role"), *(one.attributes.get("placeholder") for one in fields)
    )
    in_margin = any(
        one.tag in _MARGINS or has(names_of(one), "names of margins")
        for one in lineage(form.node)
        if one.tag not in ("body", "html")
    )
    score = 2 * min(matched, 4) + 0.75 * min(choices, 3) + has(said, "searching") + 0.25 * (not form.posts())
    score += -1 * in_margin - 0.5 * has(said, "whole site") + 0.5 if fields else -9
    if choices and all(has(one.words, "site settings") for one in fields) and not matched:
        score = -9
    bar = form.hazard() if action and form.page.is_on_site(action) else "it leads to another host"
    return Offer(
        number,
        form,
        score,
        bool(matched or choices) and not (in_margin and not matched),
        bool(matched),
        bar if action else "it needs JavaScript",
    )
