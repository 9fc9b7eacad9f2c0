"""Write dataframes/stop-words/ from the lists in spaCy. English is the project's own, and is left alone.

pip download --no-deps spacy; python scripts/stop_words.py spacy-*.whl
"""

import sys
import textwrap
import zipfile
from pathlib import Path

from ontobase.similarity import words

FOLDER = Path(__file__).parent.parent / "dataframes/stop-words"
LANGUAGES = (
    "af ar bg bn ca cs da de el es et eu fa fi fr ga he hi hr hu id is it ja ko lt lv ms nb nl pl pt ro ru sk sl sq "
    "sr sv ta tl tr uk ur zh"
)

with zipfile.ZipFile(sys.argv[1]) as wheel:
    for language in LANGUAGES.split():
        module: dict = {}
        exec(wheel.read(f"spacy/lang/{language}/stop_words.py"), module)
        # An entry of several words, such as the French "c'est-à-dire", would take its content words with it.
        listed = sorted({found[0] for entry in module["STOP_WORDS"] if len(found := words(entry)) == 1})
        name = "no" if language == "nb" else language
        (FOLDER / f"{name}.txt").write_text(textwrap.fill(" ".join(listed), 120) + "\n", "utf-8")
    licence = wheel.read(next(name for name in wheel.namelist() if name.endswith("dist-info/licenses/LICENSE")))
    (FOLDER / "NOTICE").write_bytes(
        b"Every list here but en.txt is drawn from spaCy. Its notice follows.\n\n" + licence
    )
