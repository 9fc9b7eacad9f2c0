"""Time a CSV file of a million rows to N-Triples, against Morph-KGC with a mapping to the same triples.

    python -m venv build/morph && build/morph/bin/pip install morph-kgc
    python benchmarks/table_speed.py build/morph/bin/python

Both run as fresh processes on one core, turn by turn; the best of the rounds counts. ontobase gets no mapping: it
matches the columns, and reads and checks each value. Morph-KGC is given the mapping, and copies the cells.
"""

import argparse
import csv
import os
import random
import sys
import tempfile
from collections import Counter
from datetime import date, timedelta
from pathlib import Path

from usage import ONTOBASE, measure, use_one_core

ONTOLOGY = """
name: order
classes:
  Order:
    properties:
      number: {frame: identifier, count: 1}
      customer: {frame: person}
      city: {frame: text}
      product: {frame: text}
      quantity: {frame: integer}
      price: {frame: number}
      ordered: {frame: date}
      paid: {frame: boolean}
"""
DATATYPES = {
    "number": None,
    "customer": None,
    "city": None,
    "product": None,
    "quantity": "integer",
    "price": "decimal",
    "ordered": "date",
    "paid": "boolean",
}
RML = """
@prefix rml: <http://w3id.org/rml/> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
<urn:map> a rml:TriplesMap ;
  rml:logicalSource [ rml:source "orders.csv" ; rml:referenceFormulation rml:CSV ] ;
  rml:subjectMap [ rml:template "urn:ontobase:record:{number}" ; rml:class <urn:ontobase:order#Order> ] ;
  rml:predicateObjectMap [
    rml:predicate <http://www.w3.org/ns/prov#wasDerivedFrom> ; rml:object <urn:ontobase:source:orders.csv> ]
"""
MORPH_SETTINGS = "[CONFIGURATION]\noutput_file=morph.nt\nnumber_of_processes=1\n[orders]\nmappings=orders.ttl\n"


def write_orders(path, count):
    """Every number differs. There are 100,000 customers and prices, 5,000 products, 3,650 days and 1,000 cities."""
    chance = random.Random(1)

    def words(many):
        syllables = [first + second for first in "bdfgklmnprstv" for second in "aeiou"]
        return ["".join(chance.choices(syllables, k=3)).title() for _ in range(many)]

    customers = [f"{given} {family}" for given, family in zip(words(100_000), words(100_000), strict=True)]
    cities, products = words(1000), [f"{word} {chance.randrange(100, 999)}" for word in words(5000)]
    with open(path, "w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(DATATYPES)
        for number in range(count):
            who, where, what = map(chance.choice, (customers, cities, products))
            price, day = chance.randrange(1, 100_000) / 100, date(2015, 1, 1) + timedelta(chance.randrange(3650))
            paid = chance.choice(["true", "false"])
            writer.writerow([f"ORD-{number:07}", who, where, what, chance.randrange(1, 50), f"{price:.2f}", day, paid])


def write_mappings(folder):
    maps = [
        f'; rml:predicateObjectMap [ rml:predicate <urn:ontobase:order#{name}> ; rml:objectMap [ rml:reference "{name}"'
        + (f" ; rml:datatype xsd:{datatype} ] ]" if datatype else " ] ]")
        for name, datatype in DATATYPES.items()
    ]
    (folder / "orders.ttl").write_text(RML + "\n".join(maps) + " .\n")
    (folder / "morph.ini").write_text(MORPH_SETTINGS)
    (folder / "order.yaml").write_text(ONTOLOGY)


def cpu_and_memory(command, folder):
    used = measure(command, folder, every=0.25)
    return used.cpu, used.peak


def statements(path):
    """How often each predicate and object occur together. Only the subjects' IRIs may differ between the two."""
    with open(path) as file:
        return Counter(hash(line.partition(" ")[2]) for line in file)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("morph_python", help="a Python that has morph-kgc")
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=2)
    arguments = parser.parse_args()
    use_one_core()
    commands = {
        "Morph-KGC": [os.path.abspath(arguments.morph_python), "-m", "morph_kgc", "morph.ini"],
        "ontobase": [*ONTOBASE, "extract", "order.yaml", "orders.csv", "-o", "ontobase.nt"],
    }
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_orders(folder / "orders.csv", arguments.rows)
        write_mappings(folder)
        rounds = [[cpu_and_memory(command, folder) for command in commands.values()] for _ in range(arguments.rounds)]
        theirs, ours = statements(folder / "morph.nt"), statements(folder / "ontobase.nt")
    if theirs != ours:
        sys.exit(f"the triples differ: {(theirs - ours).total():,} are missing, {(ours - theirs).total():,} surplus")
    best = [min(own) for own in zip(*rounds, strict=True)]
    print(f"{arguments.rows:,} rows, {ours.total():,} triples")
    for tool, (seconds, megabytes) in zip(commands, best, strict=True):
        print(f"{tool:10} {seconds:6.1f} s {megabytes:6.0f} MB  {best[0][0] / seconds:.2f} times as fast")


if __name__ == "__main__":
    main()
