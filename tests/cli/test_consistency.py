"""The same option, keyword and method mean the same everywhere."""

import inspect
import io
import json
import typing
import warnings
from pathlib import Path

import pytest
from click.testing import CliRunner

import ontobase
from ontobase.cli import cli

FILES = {
    "kit.yaml": "name: kit\nclasses: {Kit: {properties: {item: text, price: {frame: money, count: 1}}}}",
    "kit.csv": "item,price\ntent,$5\nstove,$7\n",
    "note.txt": "A Night Outside\n\n" + "The tent stood by the river, and the stove was lit at dusk. " * 9,
    "all.rq": "SELECT ?price { [] :price ?price } ORDER BY ?price",
    "gold.jsonl": '{"_source": "kit.csv", "item": "tent"}',
}
CALLS = {
    "extract kit.yaml kit.csv": lambda: ontobase.extract("kit.yaml", "kit.csv"),
    "explain kit.yaml kit.csv": lambda: ontobase.explain("kit.yaml", "kit.csv"),
    "classify --ontology kit.yaml kit.csv": lambda: ontobase.classify("kit.csv", ontologies="kit.yaml"),
    "match kit.csv kit.yaml": lambda: ontobase.match("kit.csv", "kit.yaml"),
    "evaluate kit.yaml gold.jsonl": lambda: ontobase.evaluate("kit.yaml", "gold.jsonl"),
    "tables kit.csv": lambda: ontobase.tables("kit.csv"),
    "articles note.txt": lambda: ontobase.articles("note.txt"),
    "digest note.txt": lambda: ontobase.digest("note.txt"),
    "query kit.db all.rq": lambda: ontobase.query("kit.db", "all.rq"),
    "ask kit.db count": lambda: ontobase.ask("kit.db", "count"),
    "export kit.db": lambda: ontobase.export("kit.db"),
}
BATCHES = {
    "extract": lambda *sources, **options: ontobase.extract("kit.yaml", *sources, **options),
    "stream": lambda *sources, **options: list(ontobase.stream_records("kit.yaml", *sources, **options)),
    "learn": lambda *sources, **options: ontobase.learn("kit.yaml", *sources, **options),
    "classify": lambda *sources, **options: list(ontobase.classify(*sources, ontologies="kit.yaml", **options)),
    "tables": lambda *sources, **options: list(ontobase.tables(*sources, **options)),
    "articles": lambda *sources, **options: list(ontobase.articles(*sources, **options)),
    "digest": ontobase.digest,
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)


def run(line, *more):
    if "kit.db" in line:
        ontobase.extract("kit.yaml", "kit.csv", db="kit.db")
    return CliRunner().invoke(cli, [*line.split(), *more], catch_exceptions=False)


@pytest.mark.parametrize("line", CALLS)
def test_a_command_writes_what_its_function_writes_to_a_file_or_a_stream(line):
    printed, saved = run(line, "--format", "jsonl"), run(line, "-o", "command.jsonl")
    assert (printed.exit_code, saved.exit_code, saved.stdout) == (0, 0, "")
    CALLS[line]().write(Path("function.jsonl"))
    CALLS[line]().write(stream := io.BytesIO(), "jsonl")
    assert json.loads(printed.stdout.splitlines()[0])
    assert {Path("command.jsonl").read_bytes(), Path("function.jsonl").read_bytes(), stream.getvalue()} == {
        printed.stdout_bytes
    }
    with pytest.raises(TypeError, match="binary stream"):
        CALLS[line]().write(io.StringIO())


@pytest.mark.parametrize("line", [*CALLS, "learn kit.yaml kit.csv", "text kit.csv", "search kit.db tent"])
def test_a_wrong_output_is_refused_in_one_line_and_no_input_is_overwritten(line):
    has_formats = not line.startswith(("learn", "text"))
    inputs = [word for word in line.split() if "." in word]
    for output, code in [*((one, 2) for one in (*inputs, "", *["a.xyz"] * has_formats)), ("none/a.jsonl", 1)]:
        done = run(line, "-o", output, *["--format", "jsonl"] * (has_formats and output in inputs))
        assert (done.exit_code, done.stdout, len(done.stderr.splitlines())) == (code, "", 1), output
    assert {name: Path(name).read_text() for name in FILES} == FILES


@pytest.mark.parametrize("name", BATCHES)
def test_every_batch_meets_failures_alike(name):
    call, failures = BATCHES[name], []
    with pytest.warns(ontobase.SourceWarning, match="gone.txt") as caught:
        call("note.txt", "gone.txt", jobs=0)
    assert [one.filename for one in caught] == [__file__]
    with warnings.catch_warnings(action="error"):
        call("note.txt", "gone.txt", jobs=0, on_failure=failures.append)
        with pytest.raises(ontobase.SourceError):
            call("gone.txt")
    assert [(one.source, one.cause) for one in failures] == [("gone.txt", "missing")]
    with pytest.raises(ontobase.UsageError, match="nothing to read"):
        call()


@pytest.mark.parametrize("call", [lambda: ontobase.stream_records("kit.yaml", "kit.csv"), CALLS["tables kit.csv"]])
def test_a_stream_that_has_been_read_empties_no_file(call):
    (stream := call()).write("out.csv")
    with pytest.raises(ontobase.UsageError, match="once"):
        stream.write("out.csv")
    assert "stove" in Path("out.csv").read_text()


def keywords(function):
    names = set(inspect.signature(function).parameters)
    if options := function.__annotations__.get("options"):
        options = eval(options, function.__globals__) if isinstance(options, str) else options
        names |= typing.get_args(options)[0].__annotations__.keys()
    return names


@pytest.mark.parametrize("name", sorted(cli.commands.keys() - {"db", "ontology"}))
def test_each_option_of_a_command_is_a_keyword_of_its_function(name):
    own = {"output", "format", "strict", "quality_output", "fit", "gold", "no_input", "title", "print_sections"}
    options = {one.name for one in cli.commands[name].params if one.param_type_name == "option"}
    assert options - own - keywords(getattr(ontobase, "read_text" if name == "text" else name)) == set()


@pytest.mark.parametrize(
    "line",
    ["extract {} kit.csv", "extract kit.yaml kit.csv --db {}", "check kit.yaml --profile {}", "db status {}",
     "db accept kit.db {}", "match {} kit.yaml", "evaluate kit.yaml {}", "appraise {} -o out"],
)  # fmt: skip
def test_a_name_that_the_system_cannot_take_gives_a_message(line):
    Path("loop").symlink_to("loop")
    for name in ("x" * 300, "loop", "kit.csv/caf\udce9"):
        done = run(line.format(name))
        assert done.exit_code in (1, 2) and done.stderr, name


def test_strict_counts_the_warnings_of_a_query():
    line = "query kit.db", "ASK { [] :weight [] }"
    assert (run(*line).exit_code, run(*line, "--strict").exit_code) == (0, 1)


def test_mistaken_kinds_of_argument_are_named():
    with pytest.raises(ontobase.UsageError, match="parse_ontology"):
        ontobase.extract(FILES["kit.yaml"], "kit.csv")
    with pytest.raises(TypeError, match="a source is a path"):
        ontobase.read_text(["kit.csv"])
