"""How many requests a harvest of a capped form takes, against the number of the form's combinations.

The site is the invented shop of the tests, on loopback. Run: python benchmarks/harvest_requests.py
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from bookshop import BINDINGS, GENRES, SELECTS, TOWNS, Shop, books, harvest, titles
from loopback import serving

STYLES = {
    "a notice with the count": {"cap_notice": "Showing the first {shown} of {total} results."},
    "a notice alone": {"cap_notice": "Too many results. Please narrow your search.", "count": ""},
    "nothing": {"count": ""},
    "a count of the rows shown": {"count": "{shown} results"},
}
SIZES = ((160, 25), (400, 50), (1000, 50))
SEEDS = range(3)


def measured(size: int, cap: int, style: dict[str, str]) -> str:
    requests, exact = [], 0
    for seed in SEEDS:
        stock = books(size, seed)
        with serving(Shop(stock, SELECTS, cap=cap, per_page=cap, **style)) as server:
            records = harvest(server.url)
        requests.append(records.report.requests)
        exact += titles(records) == titles(stock) and records.report.likely_complete
    return f"{max(requests)}" + f" (exact in {exact} of {len(SEEDS)})" * (exact < len(SEEDS))


if __name__ == "__main__":
    print(f"{len(GENRES) * len(BINDINGS) * len(TOWNS)} combinations; the most requests in {len(SEEDS)} runs")
    print("| the site says |", " | ".join(f"{size:,} records, cap {cap}" for size, cap in SIZES), "|")
    for name, style in STYLES.items():
        print(f"| {name} |", " | ".join(measured(size, cap, style) for size, cap in SIZES), "|")
