"""The CPU time of plain questions on a knowledge base of made-up car ads.

    python benchmarks/ask_speed.py FOLDER [CARS]

100,000 cars are about a million triples. The knowledge base is kept in FOLDER for the next run.
"""

import csv
import random
import sys
import time
from pathlib import Path

import ontobase

QUESTIONS = (
    "red hondas under $9,000, 2012 or newer",
    "how many cars by make",
    "average price of toyotas",
    "cheapest honda",
    "5 newest cars that are not red",
    "cheapest car of each make",
    "red hondas or blue fords under 3000",
    "how many cars with a turbo",
)
MAKES = ("Honda", "Toyota", "Ford", "Chevrolet", "Nissan", "Mazda", "Subaru", "Volvo", "Audi", "BMW", "Kia", "Jeep")
COLOURS = ("red", "blue", "black", "white", "silver", "green", "grey")


def write_cars(path: Path, count: int) -> None:
    pick = random.Random(1)
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["year", "make", "price", "mileage", "colour", "engine"])
        for _ in range(count):
            engine = f"{pick.randint(10, 50) / 10}L{pick.choice(['', '', ' turbo'])}"
            price, miles = f"${pick.randint(500, 40_000)}", pick.randint(5000, 250_000)
            writer.writerow([pick.randint(1995, 2024), pick.choice(MAKES), price, miles, pick.choice(COLOURS), engine])


def main(folder: Path, count: int) -> None:
    db, cars = folder / f"cars-{count}.db", folder / f"cars-{count}.csv"
    if not db.exists():
        folder.mkdir(parents=True, exist_ok=True)
        write_cars(cars, count)
        ontobase.extract("car-ad", cars, db=db)
    print(f"{next(iter(ontobase.query(db, 'SELECT (COUNT(*) AS ?n) { ?s ?p ?o }')))['n']:,} triples")
    ontobase.ask(db, "how many porsches")
    for question in QUESTIONS:
        started = time.process_time()
        rows = len(ontobase.ask(db, question))
        print(f"{time.process_time() - started:6.2f} s {rows:6} rows  {question}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 100_000)
