"""The lists that a starting page links to beside its own."""

from collections.abc import Iterable
from itertools import islice

from ontobase.counts import plural
from ontobase.crawl.addresses import lasting
from ontobase.crawl.dimensions import spread
from ontobase.crawl.lists import Listing, Lists
from ontobase.crawl.page import Step
from ontobase.crawl.report import HarvestReport
from ontobase.crawl.siblings import Address, families
from ontobase.crawl.wishes import Wishes

_MOST_FAMILIES = 3
_TRIED_OF_EACH = 2


class Branches:
    def __init__(self, lists: Lists, start: Listing, wishes: Wishes, report: HarvestReport) -> None:
        self._lists, self._start, self._wishes, self._report = lists, start, wishes, report

    def follow(self, steps: Iterable[Step]) -> list[Listing]:
        """Each to its end. If none is a list, they are forgotten."""
        listings = []
        for step in steps:
            listings.append(listing := self._lists.open(step))
            self._lists.finish(listing)
        if any(page.is_list for listing in listings for page in listing.pages):
            return listings
        for listing in listings:
            self._lists.disown(listing)
        return []

    def conclude(self, listings: list[Listing], with_start: bool, reason: str) -> None:
        start = self._start
        if not with_start and not any(row.links for row in start.rows if not row.is_whole_page):
            self._lists.disown(start)
        shortfalls = [(one.first.name, self._lists.shortfall(one)) for one in (*[start] * with_start, *listings)]
        self._report.doubts += [f"at {name}, {shortfall}" for name, shortfall in shortfalls if shortfall]
        self._report.stopped = reason

    def look_beside(self, is_list: bool) -> bool:
        """A few links are tried. Returns whether they lead to further records, which are then got or else admitted."""
        wishes, start = self._wishes, self._start
        if wishes.siblings is False or wishes.fill or start.failure:
            return False
        for pattern, steps in islice(self._families(start, not is_list).items(), _MOST_FAMILIES):
            if example := self._with_new_records(steps):
                said = f"the page links to {plural(len(steps), 'more list')}, such as {example.name}"
                self._report.plan.append(said)
                if not wishes.dry_run and self._is_wanted(said):
                    self._follow_all(pattern, steps, is_list)
                return True
        return False

    def _is_wanted(self, said: str) -> bool:
        if self._wishes.siblings:
            return True
        if self._wishes.ask:
            return self._wishes.answer(f"{said[0].upper()}{said[1:]}\nHarvest those too?", ["no", "yes"]) == "yes"
        self._report.doubts.append(f"{said}; give --siblings or --no-siblings")
        return False

    def _families(self, listing: Listing, is_gateway: bool) -> dict[Address, list[Step]]:
        known = {lasting(link.url) for row in listing.pages[0].rows for link in row.links}
        known |= {page.name for one in self._lists.listings for page in one.pages}
        return families(listing.pages[0].web_page(), known, is_gateway)

    def _with_new_records(self, steps: list[Step]) -> Step | None:
        """A filter of a whole list has none. A dry run has not read that list, and takes any other."""
        by_name = {one.name: one for one in steps}
        for name in spread(list(by_name))[:_TRIED_OF_EACH]:
            listing = self._lists.open(by_name[name])
            self._lists.listings.remove(listing)
            rows = [row for page in listing.pages if page.is_list or self._start.has_rows for row in page.rows]
            known = {tuple(row.values.items()) for one in self._lists.listings for row in one.rows}
            whole = (row for row in rows if row.record.completeness() == 1 and not row.is_whole_page)
            if any(tuple(row.values.items()) not in known for row in whole):
                return by_name[name]
        return None

    def _follow_all(self, pattern: Address, steps: list[Step], is_list: bool) -> None:
        """A year may link only to the years next to it."""
        listings, names = list[Listing](), {self._start.first.name}
        while steps := list({one.name: one for one in steps if one.name not in names}.values()):
            names |= {one.name for one in steps}
            listings += (found := self.follow(steps))
            steps = [step for one in found if one.pages for step in self._families(one, True).get(pattern, ())]
        if not is_list:  # That the page has no record was a doubt.
            self._report.doubts.clear()
        self.conclude(listings, is_list, "the last of the linked lists was reached")
