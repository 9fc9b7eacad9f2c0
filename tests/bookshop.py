"""An invented shop, whose pages, pagers, notices and forms come in many styles."""

import random
from dataclasses import dataclass, field
from html import escape
from urllib.parse import urlencode

from loopback import Answer

import ontobase

GENRES = ["Poetry", "Drama", "History", "Travel", "Science", "Crime", "Cookery", "Music"]
BINDINGS = ["hardback", "paperback", "spiral", "leather"]
TOWNS = ["Leeds", "Bristol", "Oxford", "Dundee", "Cardiff", "Norwich"]
YAML = f"""
name: shelf
classes:
  Book:
    properties:
      title: {{frame: title, count: 1}}
      genre: {{lexicon: {[*GENRES, "Horror", "Law"]}}}
      binding: {{lexicon: {BINDINGS}}}
      year: {{frame: year}}
      price: {{frame: money, count: 1}}
      pages: {{frame: integer, keywords: [extent]}}
"""
ONTOLOGY = ontobase.parse_ontology(YAML)
_FIRST = "Silent Golden Broken Hidden Distant Winter Burning Gentle Hollow Crimson Narrow Patient Wild Bitter Amber Lonely Quiet Iron Paper Velvet".split()
_SECOND = "River Garden Harbour Letters Orchard Mountain Lantern Voyage Kingdom Shadow Meadow Bridge Island Window Compass Forest Valley Tower Mirror Candle".split()


def books(count, seed=1):
    chance = random.Random(seed)
    titles = chance.sample(
        [f"{a} {b}{c}" for a in _FIRST for b in _SECOND for c in ("", " Revisited", " Again")], count
    )
    return [
        {
            "id": 100 + index,
            "title": title,
            "genre": chance.choice(GENRES),
            "binding": chance.choice(BINDINGS),
            "town": chance.choice(TOWNS),
            "year": chance.randrange(1990, 2020),
            "price": chance.randrange(5, 90),
        }
        for index, title in enumerate(titles)
    ]


def _table(rows, link, first):
    cells = "".join(
        f"<tr><td>{link(one)}<td>{one['genre']}<td>{one['binding']}<td>{one['year']}<td>${one['price']}" for one in rows
    )
    return f"<table><tr><th>Title<th>Genre<th>Binding<th>Year<th>Price{cells}</table>"


def _facts(one):
    return f"{one['genre']}, {one['binding']}, {one['year']}"


def _each(row, around="{}"):
    return lambda rows, link, first: around.format(
        "".join(row(one, link(one), first + n) for n, one in enumerate(rows, 1))
    )


LAYOUTS = {
    "table": _table,
    "cards": _each(
        lambda one, link, n: (
            f"<div class='card n{n % 2}'><h3>{link}</h3><p>{_facts(one)}</p><b>${one['price']}</b> <a href='/cart/add?id={one['id']}'>Add to cart</a></div>"
        ),
        "<div class=results>{}</div>",
    ),
    "items": _each(lambda one, link, n: f"<li>{link} – {_facts(one)} – ${one['price']}</li>", "<ul>{}</ul>"),
    "numbered": _each(lambda one, link, n: f"<p>{n}. {link}, {_facts(one)}, ${one['price']}</p>"),
    "terms": _each(lambda one, link, n: f"<dt>{link}</dt><dd>{_facts(one)}, ${one['price']}</dd>", "<dl>{}</dl>"),
}


def select(name, values, blank="<option value=''>Any</option>", attributes=""):
    options = "".join(f"<option>{one}</option>" for one in values)
    return f"<label>{name.title()} <select name={name} {attributes}>{blank}{options}</select></label>"


def ticks(name, values, kind="radio"):
    boxes = "".join(f"<label><input type={kind} name={name} value={one}> {one}</label>" for one in values)
    return f"<fieldset><legend>{name.title()}</legend>{boxes}</fieldset>"


SELECTS = select("genre", GENRES) + select("binding", BINDINGS) + select("town", TOWNS)
BANNER = """<header><a href=/>Corner Books</a> <a href=/cart>Cart (0 items)</a>
<form action=/site-search role=search><input name=q placeholder='Search this site'><button>Go</button></form>
<form action=/login method=post><input name=user><input type=password name=pw><button>Enter</button></form></header>"""
FOOTER = """<div><form action=/letters><label>Our letter <input name=email></label><button>Subscribe</button></form></div>
<footer>© 2024 Corner Books</footer>"""


def page(body, head=""):
    return f"<!doctype html><html><head><title>Corner Books</title>{head}</head><body>{BANNER}<main><h1>Catalogue</h1>{body}</main>{FOOTER}</body></html>"


def next_link(number, last, url):
    return f"<p><a href='{url(number + 1)}'>Next</a></p>" if number < last else ""


@dataclass
class Shop:
    """With `fields`, / is a form and /find its results. Without, / is the list."""

    stock: list
    fields: str = ""
    layout: str = "table"
    per_page: int = 10
    pager: object = next_link
    cap: int | None = None
    count: str = "{total} results"
    cap_notice: str = ""
    required: tuple = ()
    refusal: object = field(default_factory=lambda: page("<p class=error>Please choose what you are looking for.</p>"))
    nothing: str = "<p>No results for {asked}.</p>"
    has_links: bool = True
    method: str = "get"

    def __call__(self, visit):
        if visit.path.startswith("/book/"):
            return self.detail(next(one for one in self.stock if f"/book/{one['id']}" == visit.path))
        if visit.path not in ("/", "/find"):
            return Answer(status=404)
        return page(self.form()) if self.fields and visit.path == "/" else self.results(visit)

    def form(self):
        return f"<form action=/find method={self.method}>{self.fields}<input type=submit value=Search></form>" * bool(
            self.fields
        )

    def detail(self, one):
        facts = {"Genre": one["genre"], "Price": f"${one['price']}", "Pages": one["id"] + 50}
        return page("<dl>" + "".join(f"<dt>{name}<dd>{value}" for name, value in facts.items()) + "</dl>").replace(
            "Catalogue", one["title"]
        )

    def link(self, one):
        return f"<a href=/book/{one['id']}>{one['title']}</a>" if self.has_links else f"<b>{one['title']}</b>"

    def matches(self, visit):
        found = [one for one in self.stock if visit.get("q").lower() in f"{one['title']} {one['genre']}".lower()]
        for name in ("genre", "binding", "town"):
            found = [one for one in found if not visit.all(name) or one[name] in visit.all(name)]
        for name in ("price", "year"):
            found = [
                one
                for one in found
                if int(visit.get(f"min_{name}", 0)) <= one[name] <= int(visit.get(f"max_{name}", 9999))
            ]
        return (
            sorted(found, key=lambda one: one["price"], reverse=visit.get("sort") == "dear")
            if visit.get("sort")
            else found
        )

    def results(self, visit, number=None):
        if not all(map(visit.get, self.required)):
            return self.refusal
        names = ("q", "genre", "binding", "town", "sort", "size", "min_price", "max_price", "min_year", "max_year")
        asked = [(name, value) for name in names for value in visit.all(name)]
        found, size = self.matches(visit), int(visit.get("size", self.per_page))
        shown, number = found[: self.cap], number or int(visit.get("page", 1))
        first = (number - 1) * size
        if not (rows := shown[first : first + size]):
            return page(self.form() + self.nothing.format(asked=escape(" ".join(value for _, value in asked))))
        said = self.cap_notice if len(found) > len(shown) and self.cap_notice else self.count
        said = said.format(total=len(found), shown=len(shown), first=first + 1, last=first + len(rows))
        pager = self.pager(
            number, -(-len(shown) // size), lambda to: escape(f"{visit.path}?{urlencode([*asked, ('page', to)])}")
        )
        return page(f"{self.form()}<p>{said}</p>{LAYOUTS[self.layout](rows, self.link, first)}{pager}")


def harvest(url, **options):
    return ontobase.harvest(ONTOLOGY, url, **{"delay": 0, "jobs": 0} | options)


def titles(records):
    return sorted(f"{one.get('title')} {one.get('price')}" for one in records)
