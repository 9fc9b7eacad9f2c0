"""Throughput and peak memory of `ontobase appraise`, beside markitdown converting the same files to Markdown.

    python -m venv other && other/bin/pip install 'markitdown[docx,pdf,pptx,xlsx,xls]'
    python benchmarks/appraise_speed.py FOLDER --markitdown other/bin/python [--files 1000 10000]

FOLDER's distinct files are taken in the order of their hashes, and again until there are enough. A repeat of a text or
a web page gets a line of its own, so that its text is indexed anew. markitdown converts all files in one process,
which is its quickest way. "One core" pins each program to a core; "all cores" runs it as it comes. Linux only.
"""

import argparse
import shutil
import tempfile
from hashlib import sha256
from pathlib import Path

from usage import ONTOBASE, measure

CONVERT = """
import pathlib, sys
from markitdown import MarkItDown
converter, out, failed = MarkItDown(), pathlib.Path(sys.argv[2]), 0
out.mkdir()
for path in sorted(pathlib.Path(sys.argv[1]).glob("*/*")):
    try:
        (out / f"{path.name}.md").write_text(converter.convert(path).markdown, "utf-8", "replace")
    except Exception:
        failed += 1
print(failed, "failed", file=sys.stderr)
"""


def fill(folder: Path, originals: list[Path], count: int) -> int:
    size = 0
    for number in range(count):
        original = originals[number % len(originals)]
        content = original.read_bytes()
        if number >= len(originals) and original.suffix in (".txt", ".html", ".htm"):
            content += f"\nCopy {number}\n".encode()
        (folder / str(number // 100)).mkdir(parents=True, exist_ok=True)
        size += (folder / str(number // 100) / f"{number}{original.suffix}").write_bytes(content)
    return size


def timed(name: str, command: list[str], count: int, is_pinned: bool) -> tuple[float, float]:
    """CPU seconds and wall seconds."""
    used = measure(command, every=0.1, check=False, one_core=is_pinned)
    cpu, wall, peak, last = used.cpu, used.wall, max(used.memory, default=0), used.last_message.partition(". Open")[0]
    print(f"  {name:<24}{cpu:7.1f} s CPU{wall:7.1f} s wall{count / wall:7.1f} files/s{peak:6.0f} MB  {last}")
    return cpu, wall


def compare(scratch: Path, count: int, markitdown: str | None, modes: list[bool]) -> None:
    ours = [*ONTOBASE, "appraise", str(scratch / "files"), "-o", str(scratch / "out")]
    for is_pinned in modes:
        mode = "one core" if is_pinned else "all cores"
        shutil.rmtree(scratch / "out", ignore_errors=True)
        cpu, wall = timed(f"ontobase, {mode}", ours, count, is_pinned)
        if markitdown:
            theirs = [markitdown, "-c", CONVERT, str(scratch / "files"), str(scratch / mode)]
            their_cpu, their_wall = timed(f"markitdown, {mode}", theirs, count, is_pinned)
            print(f"  {their_cpu / cpu:.1f} times as fast by CPU time, {their_wall / wall:.1f} by the clock")
    timed("ontobase, second run", ours, count, is_pinned=False)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--markitdown", metavar="PYTHON")
    parser.add_argument("--files", type=int, nargs="+", default=[1000, 10_000])
    parser.add_argument("--one-core-only", action="store_true")
    arguments = parser.parse_args()
    distinct = {sha256(one.read_bytes()).digest(): one for one in sorted(arguments.folder.rglob("*")) if one.is_file()}
    for wanted in arguments.files:
        with tempfile.TemporaryDirectory() as folder:
            total = fill(Path(folder, "files"), [distinct[key] for key in sorted(distinct)], wanted)
            print(f"{wanted:,} files, {total / 1e6:.0f} MB")
            compare(Path(folder), wanted, arguments.markitdown, [True] if arguments.one_core_only else [True, False])
