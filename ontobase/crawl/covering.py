"""The second phase: ask the broadest queries, and narrow only those whose lists are cut short."""

from collections.abc import Iterable, Iterator

from ontobase.crawl.asking import Asker
from ontobase.crawl.caps import Judge, Part, about
from ontobase.crawl.dimensions import Choices, Dimension, Space, Words, spread
from ontobase.crawl.forecast import Guess
from ontobase.crawl.forms import Values
from ontobase.crawl.lists import Listing, Lists
from ontobase.crawl.splitting import Splitting

_TELLING = 3
_PATIENCE_WITH_WORDS = 25


class Coverer:
    def __init__(self, lists: Lists, asker: Asker, space: Space) -> None:
        self._lists, self._asker, self._space = lists, asker, space
        self._judge = Judge(lists, asker, space)

    def cover(self, query: Values) -> Part:
        if missing := next((one for one in self._space.required if one.field.name not in query), None):
            return self._by_words(query, missing, None) if isinstance(missing, Words) else self._by_each(query, missing)
        part = self._judge.examine(query)
        return self._narrowed(query, part, None) if part.cut else part

    def _narrowed(self, query: Values, cut: Part, guess: Guess | None) -> Part:
        """By one field after another, until the parts hold all that the list showed and as many as it counted."""
        listing, whole = cut.listings[0], Part(list(cut.listings))
        splitting = Splitting(query, listing, guess, self._lists, self._asker, self._judge)
        if self._has_two_ends(query, listing, splitting) and self._by_order(query, listing, whole):
            return whole
        for way, part in self._splits(query, listing, splitting):
            whole.listings += part.listings
            if self._is_counted_out(listing, [*whole.listings, *splitting.listings]):
                return Part([*whole.listings, *splitting.listings])
            # What the parts by other fields have shown must be there too, unless some are known to be missing.
            shown = self._lists.records([listing] if part.doubts else splitting.listings).keys()
            holds_all = shown <= self._lists.records(part.listings).keys()
            if not part.doubts:
                self._judge.experience.check(way.field.name, self._lists.size(listing), holds_all)
            if holds_all and part.listings and way.is_partition:
                if part.doubts:  # The other fields have been tried further down.
                    return Part(whole.listings, part.doubts)
                if (listing.total or 0) <= self._lists.size(listing) or listing.notices.is_rough:
                    return whole
        if self._by_order(query, listing, whole):
            return whole
        total, found = listing.total or 0, len(self._lists.records(whole.listings))
        reason = f"the site counts {total:,} records, and {found:,} were found" if total > found else cut.cut
        return Part(whole.listings, [about(query, reason)])

    def _splits(self, query: Values, listing: Listing, splitting: Splitting) -> Iterator[tuple[Dimension, Part]]:
        """The parts by one field after another. Words are the dearest."""
        while split := splitting.next_split(self._narrowed, lambda: self._is_counted_out(listing, splitting.listings)):
            yield split.way, split.part
        for way in self._judge.ways(query, listing):
            if isinstance(way, Words):
                yield way, self._by_words(query, way, listing)

    def _has_two_ends(self, query: Values, listing: Listing, splitting: Splitting) -> bool:
        """Whether an order and its reverse would show all that it counts, for fewer requests than a split."""
        size, orders = self._judge.cap or 0, len(self._space.reordered(query))
        is_short = not listing.notices.is_rough and size < (listing.total or 0) <= 2 * size
        return is_short and 0 < orders * size / max(1, len(listing.pages[0].rows)) < splitting.least_price()

    def _by_order(self, query: Values, listing: Listing, whole: Part) -> bool:
        """The list itself, and the same in other orders. Returns whether that reaches its count."""
        for one in (query, *self._space.reordered(query)):
            whole.listings.append(other := self._asker.ask(one))
            self._judge.finish(other)
            if self._is_counted_out(listing, whole.listings):
                return True
        return False

    def _is_counted_out(self, listing: Listing, listings: Iterable[Listing]) -> bool:
        total = listing.total
        is_exact = total is not None and not listing.notices.is_rough and total > self._lists.size(listing)
        return is_exact and len(self._lists.records(listings)) >= (total or 0)

    def _by_each(self, query: Values, required: Choices) -> Part:
        """If three choices give the same records, the field only arranges them."""
        if was_known := required.is_dependent:
            self._asker.load_choices(query)
        part, found, values = Part(), {}, required.under(query)
        for value in values if required.is_given else spread(values):
            part.add(own := self.cover({**query, required.field.name: (value,)}))
            found[value] = self._lists.records(own.listings).keys()
            first, *others = found.values()
            if len(found) == _TELLING and len(first) > 1 and others == [first, first] and not required.is_given:
                break
        if required.is_dependent and not was_known:
            part.add(self._by_each(query, required))
        elif len(found) >= _TELLING and tuple(value for value in found if found[value]) == required.field.default:
            part.doubts += self._unloaded(query, required)
        return part

    def _unloaded(self, query: Values, parent: Choices) -> list[str]:
        """Only the choice that the form comes with had records, so those of a later list may be that one's alone."""
        later = self._space.required[self._space.required.index(parent) + 1 :]
        names = [one.field.name for one in later if isinstance(one, Choices) and not one.is_dependent]
        doubt = f"depend on {parent.field.name!r} and need JavaScript; name them with --fill"
        return [about(query, f"the choices of {name!r} may {doubt}") for name in names[:1] if not parent.is_given]

    def _by_words(self, query: Values, box: Words, listing: Listing | None) -> Part:
        """All of the first lexicon that finds anything. Then other words, for as long as they find more."""
        part, tried, known = Part(), set[str](), [listing] if listing else []
        found = set(self._lists.records(known))
        with self._judge.expecting_repeats():
            for words in (*box.lexicons, self._learnt(box, known, part, tried)):
                is_owed = (
                    isinstance(words, list)
                    and (box.is_partition or not listing)
                    and not any(one.has_rows for one in part.listings)
                )
                vain = 0
                for word in (one for one in words if one.casefold() not in tried):
                    tried.add(word.casefold())
                    part.add(own := self.cover({**query, box.field.name: (word,)}))
                    new = self._lists.records(own.listings).keys() - found
                    found, vain = found | new, 0 if new else vain + 1
                    if listing and self._is_counted_out(listing, [listing, *part.listings]):
                        return part
                    if vain >= _PATIENCE_WITH_WORDS and not is_owed:
                        break
        if listing is None:
            part.doubts.append(f"records that match none of the words typed into {box.field.name!r} cannot be found")
        return part

    def _learnt(self, box: Words, known: list[Listing], part: Part, tried: set[str]) -> Iterator[str]:
        def untried() -> list[str]:
            rows = self._lists.records([*known, *part.listings]).values()
            return [word for word in box.learnt(rows) if word.casefold() not in tried]

        while words := untried():
            yield from words[:_PATIENCE_WITH_WORDS]
