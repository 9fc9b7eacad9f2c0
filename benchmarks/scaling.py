"""Time `ontobase extract` on one small file, and on pages of 2,000 and 20,000 made-up records.

python benchmarks/scaling.py
"""

import random
import tempfile
from pathlib import Path

from html_speed import time_extract
from usage import use_one_core

CARS = [("Honda", "Civic"), ("Ford", "Focus"), ("Kia", "Soul"), ("Mazda", "Miata"), ("Volvo", "V70")]
LAYOUTS = {
    "table.html": (
        "<table><tr><th>Year<th>Make<th>Model<th>Price<th>Mileage",
        "<tr><td>{}<td>{}<td>{}<td>${:,}<td>{:,}",
    ),
    "cards.html": ("<main>", '<div class="ad"><h3>{} {} {}</h3><p>${:,}</p><p>{:,} miles</p></div>'),
    "runs.html": ("<body>", "<b>{} {} {}</b><br>Asking ${:,}.<br>{:,} miles<hr>"),
    "paragraphs.txt": ("", "{} {} {}, runs well. Asking ${:,}. Only {:,} miles.\n\n"),
}


def document(layout, count):
    draw = random.Random(count)
    opening, record = LAYOUTS[layout]
    return opening + "".join(
        record.format(
            draw.randint(1995, 2024), *draw.choice(CARS), draw.randint(900, 40_000), draw.randint(1000, 200_000)
        )
        for _ in range(count)
    )


def best_time(folder, name, text, ontology="car-ad", rounds=3):
    path = Path(folder, name)
    path.write_text(text)
    return min(time_extract(ontology, [str(path)]) for _ in range(rounds))


def main():
    use_one_core()
    with tempfile.TemporaryDirectory() as folder:
        for example in sorted(Path(__file__).parent.parent.glob("examples/documents/*/*")):
            seconds = best_time(folder, example.name, example.read_text(), example.parent.name)
            print(f"{example.parent.name}/{example.name:24} {seconds:.2f} s from start to end")
        start_up = best_time(folder, "one.txt", document("paragraphs.txt", 1))
        for layout in LAYOUTS:
            small, large = (best_time(folder, layout, document(layout, count)) for count in (2000, 20_000))
            net = (large - start_up) / (small - start_up)
            print(f"{layout:15} 2,000: {small:.2f} s  20,000: {large:.2f} s  {net:.1f} times, without start-up")


if __name__ == "__main__":
    main()
