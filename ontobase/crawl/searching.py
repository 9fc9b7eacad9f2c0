"""Gets the records behind a page's form: which form, whether it is needed, the sample, and then all of them."""

from collections.abc import Callable, Sequence

from ontobase.counts import plural
from ontobase.crawl.asking import Asker
from ontobase.crawl.caps import Exhausted
from ontobase.crawl.choosing import Offer, contenders, named, offers_of
from ontobase.crawl.covering import Coverer
from ontobase.crawl.dimensions import Choices, Dimension, Space, Words
from ontobase.crawl.fields import space_of
from ontobase.crawl.lists import Listing, Lists
from ontobase.crawl.report import HarvestReport
from ontobase.crawl.sampling import Sampler
from ontobase.crawl.wishes import NO_FORM, Wishes
from ontobase.errors import Cause, SourceError
from ontobase.recognize.targets import Target


class Search:
    def __init__(
        self, lists: Lists, start: Listing, targets: Sequence[Target], wishes: Wishes, report: HarvestReport
    ) -> None:
        self._lists, self._start, self._targets, self._wishes, self._report = lists, start, targets, wishes, report
        self.has_run = False
        self.offers = offers_of(start.pages[0].web_page(), targets)

    @property
    def is_demanded(self) -> bool:
        return bool(self._wishes.fill) or self._wishes.form not in (None, NO_FORM)

    def choose(self, is_needed: Callable[[Offer], bool]) -> Offer | None:
        wishes, close = self._wishes, [one for one in contenders(self.offers) if self.is_demanded or is_needed(one)]
        if wishes.form is not None:
            return None if wishes.form == NO_FORM else named(self.offers, wishes.form)
        having = [
            one for one in self.offers if not one.bar and wishes.fill.keys() <= {own.name for own in one.form.controls}
        ]
        if wishes.fill and having:
            return max(having, key=lambda one: one.score)
        if len(close) > 1 and wishes.ask:
            question = "".join(f"{one}\n" for one in close) + "Which form leads to the records?"
            return named(self.offers, wishes.answer(question, [str(one.number) for one in close]))
        if len(close) > 1:
            self._report.note(f"{close[0]} was chosen over {close[1]} by a narrow margin; --form N chooses another")
        return close[0] if close else None

    def may_submit(self, offer: Offer) -> bool:
        if offer.form.posts() and not self._lists.may_post and self._wishes.ask:
            self._lists.may_post = self._wishes.ask(f"Submit {offer}?", ["no", "yes"]) == "yes"
        return self._lists.may_post or not offer.form.posts()

    def run(self, offer: Offer, only_to_check: bool) -> bool:
        """With `only_to_check`, it goes on only if the form gives the starting page's list. Returns whether it did."""
        space = space_of(offer.form, self._targets, self._wishes.fill)
        asker = Asker(self._lists, self._start, offer, space)
        if only_to_check and not asker.gives_start(space.defaults):
            return False
        self.has_run = True
        sampler = Sampler(self._lists, asker, space, self._words_for)
        sampler.sample()
        self._report.plan += [f"{offer} is submitted", *_fields(space)]
        if sampler.seed is None:
            raise self._nothing_found(offer, space, list(asker.asked.values()))
        records, requests = sampler.estimate()
        self._report.plan += [
            f"the sample took {plural(len(asker.asked), 'submission')}, of {plural(space.combinations, 'combination')}",
            estimate(
                records,
                requests + records * self._wishes.details,
                self._lists.supply.fetcher.delay(offer.form.page.url),
            ),
        ]
        if not self._wishes.dry_run:
            self._cover(Coverer(self._lists, asker, space))
        return True

    def _cover(self, coverer: Coverer) -> None:
        try:
            whole = coverer.cover({})
        except Exhausted as reason:
            self._report.stopped = str(reason)
            self._report.doubts.append("some queries were not asked")
            return
        # A page that has only the form may count all that the site has.
        is_counted = not self._start.has_rows and self._start.total == len(self._lists.records(self._lists.listings))
        self._report.doubts += [] if is_counted else whole.doubts
        self._report.stopped = "no query was left to ask"

    def _words_for(self, box: Words) -> list[str]:
        question = (
            f"What shall be typed into {box.field.label or box.field.name!r}? Give words, with commas between them."
        )
        answer = self._wishes.answer(question, [])
        return [one.strip() for one in answer.split(",") if one.strip()]

    def _nothing_found(self, offer: Offer, space: Space, tried: list[Listing]) -> SourceError:
        first = tried[0] if tried else None
        if any(page.needs_script for one in tried for page in one.pages):
            return SourceError(Cause.UNSUPPORTED, f"the results of {offer} need JavaScript, which is not run")
        if first and first.failure and (first.failure.cause is Cause.LOCKED or len(tried) == 1):
            return SourceError(first.failure.cause, f"{offer} cannot be submitted: {first.failure.detail}")
        said = f"; the site says {first.notices.complaint!r}" if first and first.notices.complaint else ""
        remedy = "; say what to type or choose with --fill FIELD=VALUE" if not self._wishes.fill else ""
        return SourceError(Cause.EMPTY, f"{offer} gave no record in {plural(len(tried), 'submission')}{said}{remedy}")


def estimate(records: int, requests: int, delay: float) -> str:
    seconds = requests * delay
    time = plural(round(seconds), "second") if seconds < 120 else plural(round(seconds / 60), "minute")
    return f"about {plural(records, 'record')}, in about {plural(requests, 'request')} and {time} of waiting"


def _fields(space: Space) -> list[str]:
    def line(one: Dimension, use: str) -> str:
        amount = (
            plural(len(one.values), "choice" if isinstance(one, Choices) else "word")
            if isinstance(one, Choices | Words)
            else f"a range, up to {one.upper.name}"
        )
        return f"{one.field.name}: {amount}; {use}"

    return [
        *(line(one, "each is asked") for one in space.required),
        *(line(one, "used where a list is cut short") for one in space.optional),
    ]
