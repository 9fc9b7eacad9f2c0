"""The first phase: a few queries that show what a form requires, and how much is behind it."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, count, islice
from statistics import mean

from ontobase.crawl.asking import Asker, look
from ontobase.crawl.dimensions import Choices, Space, Words, spread
from ontobase.crawl.forms import Values
from ontobase.crawl.lists import Listing, Lists
from ontobase.crawl.wording import has, members, plain

_MOST_TRIALS = 400
_MOST_REFUSALS = 3
_MOST_PROBED_FIELDS = 3
_HEADROOM = 1.5
"""Records fall unevenly among a field's choices."""

Needs = tuple[Choices | Words, ...]


class Sampler:
    def __init__(self, lists: Lists, asker: Asker, space: Space, words_for: Callable[[Words], Sequence[str]]) -> None:
        self._lists, self._asker, self._space, self._words_for = lists, asker, space, words_for
        self.seed: Values | None = None
        """A query that has results, with no more fields set than it needs."""
        self.probes: list[Values] = []
        self._settled: set[Words] = set()

    def sample(self) -> None:
        self.seed = self._first_hit()
        if self.seed is None:
            return
        for one in [one for one in self._space.optional if one.field.name in self.seed]:
            assert isinstance(one, Choices | Words)
            self._space.optional.remove(one)
            self._space.required.append(one)
        for one in list(self._space.required):
            self._vary(self.seed, one)
        self._probe(self.seed)

    def estimate(self) -> tuple[int, int]:
        """How many records there are, and how many requests would fetch them."""
        assert self.seed is not None
        seed, queries = self._asker.ask(self.seed), math.prod(max(1, len(one.values)) for one in self._space.required)
        broadest = [one for one in self._asker.asked.values() if self._asker.query_of(one).keys() == self.seed.keys()]
        records = queries * mean(map(self._size, broadest or [seed]))
        if not seed.total and (way := next(iter(self._space.ways(self.seed, seed.rows)), None)):
            narrower = way.narrower(self.seed, seed.pages[0].rows)
            sizes = [self._size(self._asker.ask(one)) for one in self.probes if one in narrower]
            records = max(records, queries * len(narrower) * mean(sizes) if sizes and not isinstance(way, Words) else 0)
        page = max(len(one.pages[0].rows) for one in self._asker.asked.values() if one.pages) or 1
        is_cut = not seed.goes_on and records > queries * self._lists.size(seed)
        return round(records), max(queries, math.ceil(records / page * (_HEADROOM if is_cut else 1)))

    def _size(self, listing: Listing) -> int:
        said, size = listing.notices, self._lists.size(listing)
        return listing.total or max(said.floor, size * (said.pages or 1 + listing.goes_on) if listing.goes_on else size)

    def _first_hit(self) -> Values | None:
        """Take turns among the sets of fields that may be required, each time with other values."""
        required = tuple(self._space.required)
        default = self._trial(first := self._filled(required, 0) or {})
        if (hit := self._hit_below(first)) is not None:
            return hit
        hopeful = dict.fromkeys(self._hypotheses(default), 0)
        for turn in count():
            for extra in list(hopeful):
                query = self._filled((*required, *extra), turn)
                if query is None or hopeful.get(extra, _MOST_REFUSALS) >= _MOST_REFUSALS:
                    hopeful.pop(extra, None)
                elif _is_hit(listing := self._trial(query)):
                    return self._least(query, extra)
                elif hit := self._hit_below(query):
                    return hit
                elif not listing.notices.is_empty:
                    hopeful[extra] += bool(listing.failure or listing.notices.complaint or default.notices.is_empty)
                elif not default.notices.is_empty or not extra:  # These fields are accepted, so none needs adding.
                    is_surer = not default.notices.is_empty
                    hopeful = {one: n for one, n in hopeful.items() if not (is_surer and set(one) > set(extra))}
            if not hopeful or len(self._asker.asked) > _MOST_TRIALS:
                break
        return None

    def _hit_below(self, query: Values) -> Values | None:
        """The query, with as many choices as it takes from the lists that the site fills in answer to it."""
        if _is_hit(self._trial(query)):
            return query
        for way in self._space.dependent:
            rest = {name: values for name, values in query.items() if name != way.field.name}
            if rest != query:
                self._asker.load_choices(rest)
            for other in way.narrower(rest, [])[:_MOST_REFUSALS]:
                is_open = len(self._asker.asked) < _MOST_TRIALS and not self._asker.has_asked(other)
                if is_open and (hit := self._hit_below(other)):
                    return hit
        return None

    def _hypotheses(self, default: Listing) -> Iterator[Needs]:
        """Few fields before many, and those that the site's complaint names before the others."""
        complaint = set(plain(default.notices.complaint, default.failure.detail if default.failure else "").split())
        fields = [
            one for one in self._space.optional if isinstance(one, Words) or (isinstance(one, Choices) and one.values)
        ]
        fields.sort(key=lambda one: (complaint.isdisjoint(one.field.words.split()), isinstance(one, Words)))
        choices = tuple(one for one in fields if isinstance(one, Choices) and one.is_partition)
        yield ()
        yield from ((one,) for one in fields)
        yield choices
        yield from islice(combinations(fields, 2), 10)
        yield tuple(fields)

    def _filled(self, fields: Needs, turn: int) -> Values | None:
        """Each turn moves every field on, and all combinations of short lists come round in the end."""
        lists = [self._values(one) for one in fields]
        if turn >= math.prod(map(len, lists)):
            return None
        period, query = 1, {}
        for one, values in zip(fields, lists, strict=True):
            query[one.field.name] = (values[(turn + turn // math.lcm(period, len(values))) % len(values)],)
            period *= len(values)
        return query

    def _values(self, one: Choices | Words) -> list[str]:
        if isinstance(one, Choices):
            return list(dict.fromkeys([*(value for value in one.field.default if value in one.values), *one.values]))
        if one not in self._settled:
            self._settled.add(one)
            is_plain = one.is_partition or (one.lexicons and has(one.field.words, "searching"))
            is_only_way = one in self._space.required or len(self._space.optional) == 1
            given = [] if is_plain or not is_only_way else list(self._words_for(one))
            one.lexicons = (
                [given] if given else one.lexicons if one.is_partition else [*one.lexicons, members("common fragments")]
            )
        return one.values

    def _trial(self, query: Values) -> Listing:
        listing = self._asker.ask(query)
        listing.is_trial = True
        return listing

    def _least(self, query: Values, extra: Needs) -> Values:
        for one in extra if len(extra) > 1 else ():
            fewer = {name: values for name, values in query.items() if name != one.field.name}
            query = fewer if _is_hit(self._trial(fewer)) else query
        return query

    def _vary(self, seed: Values, one: Choices | Words) -> None:
        """A field that changes nothing is left at one value."""
        name = one.field.name
        values = one.under(seed) if isinstance(one, Choices) else one.values
        others = [value for value in spread(values) if (value,) != seed[name]][:2]
        tried = [self._asker.ask({**seed, name: (value,)}) for value in others]
        if tried and not any(own.has_rows for own in tried) and one is not self._space.required[-1]:
            self._asker.load_choices({name: (others[0],)})  # The later fields may have other choices for this one.
            for own in tried:
                own.is_trial |= bool(self._space.dependent)
        seeded = self._asker.ask(seed)
        is_same = seeded.has_rows and all(look(own) == look(seeded) for own in tried)
        if is_same and isinstance(one, Choices) and not (one.is_given or one.is_dependent):
            one.values, one.offered = list(seed[name]), {}

    def _probe(self, seed: Values) -> None:
        """Where the list is known to be cut, only queries that will be needed anyway."""
        listing = self._asker.ask(seed)
        is_cut = listing.notices.is_capped or (not listing.goes_on and bool(self._lists.shortfall(listing)))
        if is_cut and listing.total:  # The count has told all that an estimate needs.
            return
        ways = [one for one in self._space.ways(seed, listing.rows) if not isinstance(one, Words)]
        for index, way in enumerate(ways[: 1 if is_cut else _MOST_PROBED_FIELDS]):
            self.probes += way.narrower(seed, listing.pages[0].rows)[: 1 if index else 2]
        for asked, query in enumerate(self.probes, 1):
            is_new = not self._lists.keys(self._asker.ask(query)).keys() <= self._lists.keys(listing).keys()
            if is_new and not listing.goes_on:  # So the list is cut short.
                del self.probes[asked:]
                return


def _is_hit(listing: Listing) -> bool:
    rows = listing.pages[0].rows if listing.pages else []
    return bool(rows) or listing.notices.is_capped or bool(listing.notices.floor)
