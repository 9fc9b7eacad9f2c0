"""How soon the workbench shows the result of a key, measured inside Chromium from the key to the next frame.

python benchmarks/workbench_speed.py ONTOLOGY FOLDER [--pages N] [--records N]

Author: a keyword is added to the ontology beside some of the folder's pages. Review: records are accepted in a
knowledge base that is made of one long table, which is the worst case, as all of them share one source's text.
"""

import argparse
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import median

from playwright.sync_api import sync_playwright
from usage import ONTOBASE

import ontobase
from ontobase.api.ontologies import add_to_ontology

_TRIES = 5
_FLAGS = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
_UNTIL_DRAWN = """async ([watched, text]) => {
    const changed = new Promise((done) => new MutationObserver((_, observer) => done(observer.disconnect()))
        .observe(document.querySelector(watched), {childList: true}));
    const start = performance.now();
    if (text.length > 1) Object.assign(document.querySelector(".author textarea"), {value: text})
        .dispatchEvent(new Event("input"));
    else document.body.dispatchEvent(new KeyboardEvent("keydown", {key: text, bubbles: true}));
    await changed;
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - start;
}"""


@contextmanager
def serving(*arguments):
    line = [*ONTOBASE, "serve", "--port", "0", *map(str, arguments)]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.terminate()


def author(page, name, folder, most):
    text = Path(name).read_text("utf-8") if Path(name).is_file() else ontobase.ontology_text(name)
    cls = ontobase.load_ontology(name).record_class()
    files = sorted(one for one in folder.rglob("*") if one.is_file())
    files = files[:: max(1, len(files) // most)][:most]
    times = []
    with serving("--ontology", name, *(word for file in files for word in ("--sample", file))) as url:
        page.goto(f"{url}#author")
        for number in range(len(files)):
            page.locator(".chip > button:first-child").nth(number).click()
            page.locator(".author .text").first.wait_for()
            words = (f"word{number}x{count}" for count in range(_TRIES + 1))
            edits = (add_to_ontology(text, cls.name, next(iter(cls.properties)), "keywords", one) for one in words)
            # The first may meet the drawing of the page itself.
            times += [page.evaluate(_UNTIL_DRAWN, [".records .scroll", edit]) for edit in edits][1:]
    report(f"an edit beside {len(files)} pages of {median(one.stat().st_size for one in files) / 1000:.0f} kB", times)


def review(page, count, folder):
    random, makes = Random(1), ["Ford,Focus", "Honda,Civic", "Toyota,Yaris", "Saab,", "Kia,Rio"]
    rows = (
        f"{random.randint(1990, 2024)},{random.choice(makes)},${random.randint(900, 9000)},{random.randint(1, 99999)}"
        for _ in range(count)
    )
    (folder / "cars.csv").write_text("\n".join(["Year,Make,Model,Price,Mileage", *rows]))
    ontobase.stream_records("car-ad", folder / "cars.csv", db=folder / "cars.db").store()
    with serving(folder / "cars.db") as url:
        page.goto(f"{url}#review")
        page.locator(".field").first.wait_for()
        print(f"Review opens in {page.evaluate('performance.now()'):.0f} ms")
        report(
            f"accepting one of {count:,} records", [page.evaluate(_UNTIL_DRAWN, [".fields", "a"]) for _ in range(30)]
        )


def report(what, times):
    slow = sorted(times)[int(0.9 * len(times))]
    print(f"{what}: median {median(times):.0f} ms, 90th percentile {slow:.0f} ms, slowest {max(times):.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("ontology")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--pages", type=int, default=20)
    parser.add_argument("--records", type=int, default=100_000, help="0 leaves Review out")
    given = parser.parse_args()
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_FLAGS)
        page = browser.new_page(viewport={"width": 1440, "height": 860})
        page.on("dialog", lambda dialog: dialog.accept())
        author(page, given.ontology, given.folder, given.pages)
        if given.records:
            review(page, given.records, Path(scratch))


if __name__ == "__main__":
    main()
