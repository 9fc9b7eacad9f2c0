"""Run a large batch with one worker and with two, and follow its memory.

    python benchmarks/batch_scale.py [--documents 100000] [--jobs 1 2] [--archive] [--db] [--format jsonl]

The documents are generated car ads: texts, and the pages of five sites, so that consensus is learnt too. Memory is
the proportional set size of the run and all its processes, at its highest in each quarter of the run. The speed-up
needs as many idle cores as workers. "Run's CPU" is the share of the processor time that the calling process takes,
which bounds the speed-up on any number of cores.
"""

import argparse
import hashlib
import random
import tarfile
import tempfile
from pathlib import Path

from usage import ONTOBASE, measure

CARS = ["Honda Civic", "Ford Focus", "Toyota Corolla", "Mazda Miata", "Subaru Outback", "Jeep Wrangler"]
REMARKS = ["One owner, garaged.", "New tires and brakes.", "Runs well; a dent in the door.", "Serviced every spring."]
MENU = ["top", "tools", "links", "promo", "basket", "login", "help", "terms"]


def document(number, chance):
    title = f"{chance.randint(1998, 2024)} {chance.choice(CARS)}"
    lines = [
        f"Price: ${chance.randint(2000, 40_000):,}",
        f"Mileage: {chance.randint(5000, 200_000):,} miles",
        " ".join(chance.sample(REMARKS, 3)),
        f"Call (415) 555-{number % 100 + 100:04}",
    ]
    if number % 2:
        return "txt", "\n".join([title, *lines])
    site = "abcde"[number % 5]  # A class name with a digit is taken for a generated one, and marks no site.
    menu = "".join(f"<div class={name}{site}><a href=/{name}>{name.title()} {site}</a></div>" for name in MENU)
    body = "".join(f"<p class=line{site}{'wxyz'[at]}>{line}</p>" for at, line in enumerate(lines))
    return "html", f"<title>{title} | Lot {site}</title>{menu}<div class=main><h1>{title}</h1>{body}</div>"


def generate(folder, count):
    chance = random.Random(1)
    for number in range(count):
        suffix, text = document(number, chance)
        path = folder / f"{number // 1000:04}" / f"{number:07}.{suffix}"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


def quarters(samples):
    parts = (samples[len(samples) * at // 4 : len(samples) * (at + 1) // 4] for at in range(4))
    return " ".join(f"{max(part, default=0):.0f}" for part in parts)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--documents", type=int, default=100_000)
    parser.add_argument("--jobs", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--archive", action="store_true", help="read them from a .tar.gz")
    parser.add_argument("--db", action="store_true", help="store them in a knowledge base")
    parser.add_argument("--format", default="jsonl", help="the output's extension")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder, source, first, digests = Path(name), "ads.tar.gz" if arguments.archive else "ads", None, set()
        generate(folder / "ads", arguments.documents)
        if arguments.archive:
            with tarfile.open(folder / source, "w:gz", compresslevel=1) as archive:
                archive.add(folder / "ads", "")
        print("jobs  seconds  a second  speed-up  CPU s  run's CPU  MB in each quarter")
        for jobs in arguments.jobs:
            output = folder / f"{jobs}.{'db' if arguments.db else arguments.format}"
            line = [*ONTOBASE, "extract", "car-ad", source, f"--jobs={jobs}"]
            used = measure([*line, "--db" if arguments.db else "-o", output], folder, every=0.25)
            seconds, cpu, own, memory, summary = used.wall, used.cpu, used.own_cpu, used.memory, used.last_message
            first = first or seconds
            pace = f"{seconds:7.1f}  {arguments.documents / seconds:8.0f}  {first / seconds:8.2f}"
            print(f"{jobs:4}  {pace}  {cpu:5.1f}  {own / cpu:9.1%}  {quarters(memory)}   ({summary})", flush=True)
            digests.add(hashlib.sha256(output.read_bytes()).digest())
        if not arguments.db:
            print("the outputs are the same" if len(digests) == 1 else "THE OUTPUTS DIFFER")


if __name__ == "__main__":
    main()
