"""How the CPU time of each command grows with its input, workers included. Cases are chosen by words in them.

    python benchmarks/growth.py [WORD...] [--scale 1] [--keep FOLDER]

A case runs on a tiny input, on a usual one and on one ten times that. Growth leaves out the tiny one's time.
"""

import argparse
import json
import random
import re
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

from scaling import document
from usage import measure

CASES = """
200 extract car-ad @cards.html
200 extract car-ad @paragraphs.txt --evidence
100 extract car-ad @line.txt
30 extract car-ad @pages
30 extract car-ad @pages --db out.db
1000 extract @people.yaml @people.csv
1000 extract @people.yaml @people.csv --evidence
1000 extract @people.yaml @people.csv --db out.db
1000 extract @people.yaml @people.csv --quality
1000 extract @people.yaml @people.json
500 extract @people.yaml @people.csv -o out.html
30 extract @wide.yaml @wide.csv --db out.db
30 extract @people.yaml @tables
30 extract @wide.yaml @wide.csv
30 extract @wide.yaml @labels.txt
5000 extract @lexicon.yaml @words.txt
500 extract document @prose.txt --db out.db
500 extract document @prose.txt --evidence
1 --help
100 explain car-ad @cards.html
100 explain car-ad @paragraphs.txt -o out.html
1500 explain @mails.yaml @mails.txt --records one
30 learn car-ad @details
10 learn @people.yaml @tables
10 classify @pages
100 classify @paragraphs.txt
20 match @wide.csv @other.csv
1000 match @people.csv @people.yaml
100 evaluate car-ad @gold.jsonl
500 evaluate @people.yaml @gold.csv
1000 evaluate @people.yaml @towns.csv
60 evaluate car-ad @zipped.jsonl
6 evaluate car-ad @pages.jsonl --fit -o out.yaml
1000 query @people.ttl 'SELECT ?t (COUNT(*) AS ?n) { ?p :town ?t } GROUP BY ?t'
1000 query @people.db 'SELECT * { ?p :name ?n; :town ?t }'
1000 ask @people.db 'how many people have a salary over 5000'
1000 search @people.db mab
1000 export @people.db -o out.csv
1000 export @people.db -o out.xlsx
1000 export @people.db -o out.sql
1000 export @people.db -o out.jsonld
500 export @people.db -o out.html
500 export @people.db --evidence -o out.ttl
1000 export @people.db --merged
500 export @same.db --merged --evidence
1000 db status @people.db
1000 db proposals @people.db
1000 db remove @people.db --missing
500 tables @table.html
2000 tables @people.csv -o out.xlsx
100 digest @news.jsonl
20 appraise @pages -o out
2000 text @cards.html
5000 check @lexicon.yaml
100 check @wide.yaml
200 ontology new @cards.html
30 ontology new @wide.csv
100 ontology export @wide.yaml
2000 ontology export @lexicon.yaml
200 ontobase.extract('car-ad', '@cards.html')
2000 ontobase.extract('@people.yaml', '@people.csv', evidence=True)
2000 ontobase.read_text('@cards.html')
1000 list(ontobase.export('@people.db', merged=True))
1000 ontobase.open_db('@people.db').proposed_merges()
"""
PEOPLE = """name: people
classes:
  Person:
    key: [code]
    properties: {code: text, name: text, town: text, born: date, salary: money, email: email}
"""
DETAIL = """<title>{0} Kia Soul | Motors</title><nav class=top><a href=/>Home</a> <a href=/cars>Cars</a></nav>
<main class=car><h1 class=name>{0} Kia Soul</h1><div class=facts><p class=price>Price: ${1}<p>{2} miles</div>
<ul class=terms><li>Open daily<li>Finance offered</ul></main><footer class=end><p class=small>Harbour Motors</footer>"""


def word(number):
    draw = random.Random(number)
    return "".join(draw.choice("bdfgklmnprstvz") + draw.choice("aeiou") for _ in range(4))


def people(count, codes=None):
    return [
        {
            "code": f"P{at % (codes or count):06}",
            "name": f"{word(at % 997)} {word(at // 3)}".title(),
            "town": word(at % 200).title(),
            "born": f"{1940 + at % 61}-{1 + at % 12:02}-{1 + at % 28:02}",
            "salary": f"${1000 + at * 37 % 9000}.50",
            "email": f"{word(at)}@example.org",
        }
        for at in range(count)
    ]


def table(rows):
    return "".join(",".join(cells) + "\n" for cells in [rows[0], *map(dict.values, rows)])


def wide(count, first=0):
    columns = range(first, first + count)
    return [{word(at): str(row * at + at) if at % 2 else word(row + at * 50) for at in columns} for row in range(30)]


def prose(count, seed=0):
    draw = random.Random(seed)
    words = [word(draw.randrange(3000)) for _ in range(60)] + ["the", "of", "and", "was", "in"] * 8
    return "\n\n".join(" ".join(draw.choices(words, k=40)).capitalize() + "." for _ in range(count))


def ontology(properties):
    return json.dumps({"name": "things", "classes": {"Thing": {"properties": properties}}}, indent=1)


TEXTS = {
    "line.txt": lambda n: document("paragraphs.txt", n).replace("\n\n", " "),
    "people.yaml": lambda n: PEOPLE,
    "people.csv": lambda n: table(people(n)),
    "people.json": lambda n: json.dumps(people(n)),
    "same.csv": lambda n: table(people(n, codes=1)),
    "towns.csv": lambda n: table(
        [{"_source": "people.csv", "town": one["town"], "born": one["born"]} for one in people(2 * n)[::-2]]
    ),
    "wide.csv": lambda n: table(wide(n)),
    "other.csv": lambda n: table(wide(n, first=n // 2)),
    "wide.yaml": lambda n: ontology({word(at): "integer" if at % 2 else "text" for at in range(n)}),
    "labels.txt": lambda n: "\n".join("".join(f"{k}: {v}\n" for k, v in row.items()) for row in wide(n)[:5]),
    "lexicon.yaml": lambda n: ontology({"kind": {"lexicon": sorted({*map(word, range(n))})}, "price": "money"}),
    "mails.yaml": lambda n: ontology({"mail": {"frame": "email", "count": "0..*"}, "price": "money"}),
    "mails.txt": lambda n: "".join(f"Ask {word(at // 2)}@example.org, ${at + 5}.\n\n" for at in range(n)),
    "words.txt": lambda n: "".join(f"One {word(at)} for ${at + 5}.\n\n" for at in range(20)),
    "prose.txt": lambda n: "A Study of Harbours\n\nBy Ines Marwick\n\n" + prose(n),
    "news.jsonl": lambda n: "".join(
        json.dumps({"_source": f"{at % 5}.pdf", "headline": word(at), "text": prose(5, at // 2)}) + "\n"
        for at in range(n)
    ),
}
FOLDERS = {
    "pages": lambda at: (f"{at}.html", f"<title>{word(at)}</title>" + document("cards.html", 3 + at % 5)),
    "details": lambda at: (f"{at}.html", DETAIL.format(1990 + at % 30, 900 + at * 7, 20_000 + at * 13)),
    "tables": lambda at: (f"{at}.csv", table(people(10 + at % 5))),
}
EXTRACTED = {
    "people.db": "extract @people.yaml @people.csv --db people.db",
    "same.db": "extract @people.yaml @same.csv --db same.db",
    "people.ttl": "extract @people.yaml @people.csv -o people.ttl",
    "gold.csv": "extract @people.yaml @people.csv -o gold.csv",
    "pages.jsonl": "extract car-ad @pages -o pages.jsonl",
    "zipped.jsonl": "extract car-ad @pages.zip -o zipped.jsonl",
    "gold.jsonl": "extract car-ad @cards.html -o gold.jsonl",
}


def make(name, size, folder):
    path = folder / name
    if path.exists():
        return
    if name == "towns.csv":  # Gold with no rare value, and with many mistakes.
        make("people.csv", size, folder)
    if name in EXTRACTED:
        cpu_time(EXTRACTED[name], size, folder)
    elif name == "pages.zip":
        make("pages", size, folder)
        shutil.make_archive(folder / "pages", "zip", folder / "pages")
    elif name in FOLDERS:
        path.mkdir()
        for own, text in map(FOLDERS[name], range(size)):
            (path / own).write_text(text)
    else:
        path.write_text(TEXTS[name](size) if name in TEXTS else document(name, size))


def cpu_time(case, size, folder):
    folder.mkdir(parents=True, exist_ok=True)
    for name in re.findall(r"@([\w.]+)", case):
        make(name, size, folder)
    for old in [*folder.glob("out*"), *folder.glob("*.db?*")]:  # So that no run finds its work done.
        shutil.rmtree(old) if old.is_dir() else old.unlink()
    line = case.replace("@", "")
    call = ["-c", f"import ontobase; {line}"] if "ontobase." in line else ["-m", "ontobase", *shlex.split(line)]
    return measure([sys.executable, *call], folder).cpu


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--keep", help="a folder for the inputs, to profile with")
    arguments = parser.parse_args()
    print(" usual   tiny  usual    ten  growth")
    with tempfile.TemporaryDirectory() as scratch:
        for size, case in (line.split(" ", 1) for line in CASES.strip().split("\n")):
            if any(one in case for one in arguments.words or [""]):
                usual, folder = round(int(size) * arguments.scale), Path(arguments.keep or scratch)
                tiny, small, large = (cpu_time(case, n, folder / str(n)) for n in (3, usual, 10 * usual))
                growth = f"{(large - tiny) / (small - tiny):6.1f}" if small - tiny > 0.05 else "     -"
                print(f"{usual:6} {tiny:6.2f} {small:6.2f} {large:6.2f}  {growth}  {case.replace('@', '')}", flush=True)


if __name__ == "__main__":
    main()
