"""The commands and the Python of each page run, in their order, in a folder that has the files which they name."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from newsprint import random_page

import ontobase
from ontobase.cli import cli

ROOT = Path(__file__).parent.parent
# The tutorial's output is compared in test_project.py, and the measurements are run by hand.
PAGES = [
    one for one in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))) if one.stem not in ("tutorial", "measurements")
]
BLOCK = re.compile(r"```(sh|python)\n(.*?)```", re.DOTALL)
SYNOPSIS = re.compile(r"\b(SOURCE|DATA)\.\.\.")
ONLY_PARSED = ("serve", "harvest")
"""One would not end, and the other names a site."""


def shop_page(number):
    menu = "".join(f"<li class='m{one}'><a href='/{one}'>Menu {one}</a></li>" for one in range(8))
    body = f"<h1 class='name'>Kettle {number}</h1><p class='cost'>${number + 1}9.00</p><p class='code'>SKU: K-10{number}</p>"
    return f"<title>Kettle {number} | Shop</title><nav><ul>{menu}</ul></nav><main class='item'>{body}</main>"


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("docs")
    shutil.copytree(ROOT / "examples", folder / "examples")
    for name in ("ads", "deposit", "inbox", "FOLDER"):
        shutil.copytree(ROOT / "examples/documents/car-ad", folder / name)
    shutil.copytree(ROOT / "examples/documents", folder / "samples")
    shutil.make_archive(folder / "old-ads", "gztar", folder / "ads")
    (folder / "inbox.mbox").write_text(
        "From a@example.org Mon Jan  1 00:00:00 2024\nSubject: Car\n\n2012 Honda Civic, $8,300\n"
    )
    for name in ("papers", "saved-pages", "pages"):
        (folder / name).mkdir()
    for name in ("paper.pdf", "papers/paper.pdf"):
        (folder / name).write_bytes(random_page(1).pdf())
    for number, name in enumerate(
        ["new-page.html", *(f"{one}/{n}.html" for one in ("saved-pages", "pages") for n in range(6))]
    ):
        (folder / name).write_text(shop_page(number))
    for name in ("ads.ttl", "more.nq"):
        ontobase.extract(ROOT / "examples/tutorial/bicycle.yaml", folder / "examples/tutorial/ads").write(folder / name)
    return folder


def run(line):
    words = shlex.split(line, comments=True)[1:]
    words, output = (words[:-2], words[-1]) if ">" in words else (words, None)
    if words[0] in ONLY_PARSED:
        cli.commands[words[0]].make_context(words[0], words[1:])
        return
    done = CliRunner().invoke(cli, words, catch_exceptions=False)
    assert done.exit_code == 0, (line, done.stderr)
    assert done.stdout or done.stderr or "-o" in words, line
    if output:
        Path(output).write_bytes(done.stdout_bytes)


@pytest.mark.parametrize(
    "page", [one for one in PAGES if BLOCK.search(one.read_text("utf-8"))], ids=lambda page: page.stem
)
def test_the_examples_of_a_page_run(page, files, tmp_path, monkeypatch):
    shutil.copytree(files, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(ontobase.Workbench, "wait", lambda self: None)
    for language, text in BLOCK.findall(page.read_text("utf-8")):
        if language == "python":
            exec(text, {"ontobase": ontobase})
        for line in re.findall(r"(?:^|&& )(ontobase .*?)(?= &&|$)", text, re.MULTILINE) if language == "sh" else ():
            if not SYNOPSIS.search(line):
                run(line)
