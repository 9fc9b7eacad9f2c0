"""The documentation is true, and the package works once it is installed."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import click
import pytest

import ontobase
from ontobase.cli import cli

ROOT = Path(__file__).parent.parent


def page(name):
    return (ROOT / name).read_text("utf-8")


def blocks(name, *languages):
    return [block for block in re.findall(r"```(\w+)\n(.*?)```", page(name), re.DOTALL) if block[0] in languages]


def test_the_tutorial_prints_what_it_says(command, tmp_path):
    shutil.copytree(ROOT / "examples/tutorial/ads", tmp_path / "ads")
    for language, text in blocks("docs/tutorial.md", "yaml", "console"):
        if language == "yaml":
            (tmp_path / "mine.yaml").write_text(text)
        for line, printed in re.findall(r"^\$ ontobase (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
            done = command(*shlex.split(line), cold=True)
            assert (done.err + done.out).splitlines() == printed.splitlines()
    assert (
        (tmp_path / "mine.yaml").read_text()
        == page("examples/tutorial/bicycle.yaml")
        == blocks("README.md", "yaml")[0][1]
    )


def test_the_python_example_runs():
    done = subprocess.run([sys.executable, ROOT / "examples/python_api.py"], capture_output=True, text=True, check=True)
    assert "2008 Honda Accord 5500" in done.stdout


@pytest.mark.parametrize(
    ("name", "count"), [("car-ad", 7), ("obituary", 2), ("seminar", 1), ("court-opinion", 4), ("meeting", 6)]
)
def test_each_bundled_ontology_reads_its_example_documents_without_a_warning(name, count):
    records = ontobase.extract(name, ROOT / "examples/documents" / name)
    assert (len(records), records.report.warnings) == (count, [])


def test_the_ontology_in_the_reference_checks():
    assert ontobase.check(ontobase.parse_ontology(blocks("docs/language.md", "yaml")[0][1])) == []


def test_every_key_and_frame_is_in_the_reference():
    schema = ontobase.ontology_schema()
    keys = {key for model in (schema, *schema["$defs"].values()) for key in model.get("properties", ())}
    text = page("docs/language.md")
    assert [
        key for key in (*keys, *ontobase.bundled_frames()) if f"`{key}`" not in text and f"{key}:" not in text
    ] == []


def test_every_public_name_is_in_the_reference():
    assert [name for name in ontobase.__all__ if f"`{name}" not in page("docs/python.md")] == []


def test_every_public_name_can_be_imported():
    assert [getattr(ontobase, name).__name__ for name in ontobase.__all__] == ontobase.__all__


def commands(group, path="ontobase"):
    for name, command in group.commands.items():
        yield from (
            commands(command, f"{path} {name}") if isinstance(command, click.Group) else [(f"{path} {name}", command)]
        )


def test_every_command_and_option_is_in_the_reference():
    for path, command in commands(cli):
        options = [option for parameter in command.params for option in parameter.opts if option.startswith("--")]
        assert command.help
        assert [word for word in (path, *options) if f"`{word}" not in page("docs/commands.md")] == []


def test_the_readme_leads_to_every_page_and_the_changelog_has_this_version():
    assert [one.name for one in ROOT.glob("docs/*.md") if f"(docs/{one.name})" not in page("README.md")] == []
    assert f"## {ontobase.__version__}\n" in page("CHANGELOG.md")


def test_links_between_pages_lead_somewhere():
    for file in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "examples/README.md"]:
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", file.read_text("utf-8")):
            text = (file.parent / (target or file.name)).read_text("utf-8", "replace")
            assert not anchor or f"# {anchor.replace('-', ' ')}\n" in text.lower(), (file.name, anchor)


def test_a_wheel_outside_the_checkout_finds_its_ontologies(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        assert {f"ontobase/workbench/static/{name}" for name in ("index.html", "js/map/view.js")} <= {*wheel.namelist()}
    code = "import json, ontobase; from ontobase import bundled; print(json.dumps([str(bundled.FRAMES), ontobase.extract('car-ad', text='2012 Honda Civic')[0]['make']]))"
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment, capture_output=True, check=True)
    assert json.loads(done.stdout) == [str(tmp_path / "site/ontobase/dataframes"), "Honda"]
