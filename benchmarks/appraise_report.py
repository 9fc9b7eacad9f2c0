"""The time and memory that it takes to sum up an appraisal of many files, and the size of its report.

    python benchmarks/appraise_report.py REPORT.html [COUNT]

The rows are generated, so no file is read. Open the report to see how it behaves at that size.
"""

import random
import sys
import time
from pathlib import Path

from usage import own_peak

from ontobase import AppraisedFile, Cause
from ontobase.appraisal.duplicates import duplicates_of
from ontobase.appraisal.model import packed
from ontobase.appraisal.report import Page

RANDOM = random.Random(1)
WORDS = ["".join(RANDOM.choices([one + vowel for one in "bdklmnprst" for vowel in "aeio"], k=3)) for _ in range(20_000)]
TYPES = {"pdf": "application/pdf", "doc": "application/msword", "txt": "text/plain", "jpg": "image/jpeg"}


def words(count: int) -> list[str]:
    return [WORDS[int(len(WORDS) ** RANDOM.random()) - 1] for _ in range(count)]


def generated(number: int) -> AppraisedFile:
    """One in twenty is a copy."""
    extension, year = RANDOM.choice(list(TYPES)), int(RANDOM.triangular(1992, 2024, 2009))
    path = f"{'/'.join(words(3))}/{'-'.join(words(2))}-{number}.{extension}"
    content = random.Random(number - (RANDOM.random() < 0.05))
    file = AppraisedFile(path, f"metadata/{path}.meta", size=int(10 ** content.uniform(2, 7.5)))
    file.modified, file.media_type, file.sha256 = (
        f"{year}-03-04T10:00:00Z",
        TYPES[extension],
        content.randbytes(32).hex(),
    )
    if extension == "jpg" or number % 500 == 0:
        file.cause, file.error = (Cause.UNSUPPORTED, "it is a picture") if number % 500 else (Cause.DAMAGED, "damaged")
        return file
    file.text_sha256, file.sketch, file.words = file.sha256, content.randbytes(256), 900
    file.title, file.authors = " ".join(words(6)).capitalize(), [" ".join(words(2)).title()]
    file.date, file.language = f"{year - RANDOM.randrange(3)}-02-11", RANDOM.choice(["en", "en", "en", "de", "fr"])
    terms = [*words(30), *(" ".join(words(2)) for _ in range(30))]
    file.terms = packed([(term, 2 + 30 // (1 + rank % 30)) for rank, term in enumerate(terms)])
    file.personal_data = {"email_addresses": 2} if number % 9 == 0 else {}
    return file


if __name__ == "__main__":
    files = [generated(number) for number in range(int(sys.argv[2]) if sys.argv[2:] else 100_000)]
    started, report = time.process_time(), Path(sys.argv[1])
    with report.open("wb") as stream:
        Page("generated", files, duplicates_of(files), []).write(stream)
    print(
        f"{len(files):,} files: {time.process_time() - started:.1f} s CPU, "
        f"{own_peak():.0f} MB of memory, "
        f"a report of {report.stat().st_size / 1e6:.0f} MB"
    )
