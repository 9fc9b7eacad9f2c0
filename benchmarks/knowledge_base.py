"""A knowledge base: an unchanged run beside the first, and queries beside rdflib's, on generated car ads.

python benchmarks/knowledge_base.py runs [--documents 20000]
python benchmarks/knowledge_base.py queries [--triples 1000000]
"""

import argparse
import random
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from usage import ONTOBASE, measure

import ontobase

MODELS = [("Honda", "Civic"), ("Honda", "Accord"), ("Ford", "Focus"), ("Toyota", "Camry"), ("Subaru", "Outback")]
COLORS = ["red", "blue", "silver", "black", "white", "green"]
TRIPLES_OF_A_CAR = 10
QUERIES = {
    "count": "SELECT (COUNT(*) AS ?n) { ?c a :Car }",
    "filter": """SELECT ?c ?price { ?c :make "Honda" ; :colour "red" ; :price ?price ; :year ?year
                 FILTER (?price < 9000 && ?year >= 2012) }""",
    "group": "SELECT ?make (AVG(?price) AS ?mean) { ?c :make ?make ; :price ?price } GROUP BY ?make",
    "cheapest": "SELECT ?c ?price { ?c :price ?price } ORDER BY ?price LIMIT 10",
    "optional": """SELECT ?c ?miles { ?c :model "Civic" ; :year 2015 OPTIONAL { ?c :mileage ?miles } }""",
}


def car(chance):
    year, price, miles = chance.randint(2000, 2024), chance.randrange(2000, 30000), chance.randrange(9000, 200000)
    return year, *chance.choice(MODELS), chance.choice(COLORS), price, miles, f"415-555-{chance.randrange(10000):04}"


def page(chance):
    ad = "<li>{} {} {}, {}, one owner, new tires, runs well. ${:,} obo, {:,} miles. Call {}</li>"
    return f"<h1>Cars for sale</h1><ul>{''.join(ad.format(*car(chance)) for _ in range(chance.randint(1, 5)))}</ul>"


def timed(*arguments):
    return measure([*ONTOBASE, *map(str, arguments)]).wall


def runs(folder, count):
    chance = random.Random(1)
    for number in range(count):
        path = folder / "ads" / f"{number // 1000}" / f"{number}.html"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(page(chance))
    first, again = (timed("extract", "car-ad", folder / "ads", "--db", folder / "cars.db") for _ in range(2))
    size = (folder / "cars.db").stat().st_size / 1e6
    print(f"{count:,} documents: first run {first:.1f} s, unchanged {again:.2f} s ({again / first:.1%}), {size:.0f} MB")


def queries(folder, triples):
    import rdflib

    chance, db = random.Random(1), folder / "cars.db"
    for number in range(10):
        table(folder / f"{number}.csv", triples // TRIPLES_OF_A_CAR // 10, chance)
    print(f"stored in {timed('extract', 'car-ad', *folder.glob('*.csv'), '--db', db):.1f} s")
    print(f"first query, which builds the index: {seconds(lambda: ontobase.query(db, 'ASK {}'))[0]:.1f} s")
    timed("export", db, "--merged", "-o", folder / "cars.nt")
    start = time.perf_counter()
    graph = rdflib.Graph().parse(folder / "cars.nt")
    print(f"rdflib loads {len(graph):,} triples in {time.perf_counter() - start:.1f} s, which is not counted below")
    names = {one.name: one.iri for one in ontobase.load_ontology("car-ad").record_class().properties.values()}
    names["Car"] = ontobase.load_ontology("car-ad").record_class().iri
    for title, sparql in QUERIES.items():
        spelt = " ".join(f"<{names[word[1:]]}>" if word[0] == ":" else word for word in sparql.split())
        tries = [seconds(lambda sparql=sparql: ontobase.query(db, sparql)) for _ in range(3)]
        ours, count = min(tries)
        theirs, their_count = seconds(lambda spelt=spelt: graph.query(spelt))
        assert count == their_count > 0, (title, count, their_count)
        others = f"at first {tries[0][0]:.3f} s, the command {timed('query', db, sparql):.2f} s"
        print(f"{title}: {ours:.3f} s, rdflib {theirs:.2f} s, {theirs / ours:.1f} times; {others}")
    changes(folder, db, chance)
    print(f"proposing merges: {seconds(ontobase.open_db(db).proposed_merges)[0]:.1f} s")


def changes(folder, db, chance):
    base = ontobase.open_db(db)
    base.correct(base.to_review(1, text=False)[0].record.id, "price", 1234)
    print(f"first query after a correction: {seconds(lambda: base.query('ASK {}'))[0]:.2f} s")
    timed("extract", "car-ad", table(folder / "new.csv", 1000, chance), "--db", db)
    print(f"first query after 1,000 new records: {seconds(lambda: base.query('ASK {}'))[0]:.2f} s")


def table(path, count, chance):
    rows = (",".join(map(str, car(chance))) for _ in range(count))
    path.write_text("\n".join(["year,make,model,colour,price,mileage,phone", *rows]))
    return path


def seconds(ask):
    start = time.process_time()
    count = len(list(ask()))
    return time.process_time() - start, count


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["runs", "queries"])
    parser.add_argument("--documents", type=int, default=20_000)
    parser.add_argument("--triples", type=int, default=1_000_000)
    given = parser.parse_args()
    with TemporaryDirectory() as scratch:
        runs(Path(scratch), given.documents) if given.what == "runs" else queries(Path(scratch), given.triples)
