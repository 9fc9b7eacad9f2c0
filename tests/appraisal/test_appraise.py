import csv
import json
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from email.message import EmailMessage
from hashlib import sha256

import pytest
from deposits import CARD, EMAIL, ESSAY, IBAN, PHONE, SENTENCES, put, word_file, zipped
from lxml import etree
from PIL import Image
from scanning import needs_ocr, saved, scanned
from typesetting import Press

import ontobase


def appraise(tmp_path, files=(), **options):
    put(tmp_path / "disk", dict(files))
    options = {"jobs": 0, "on_failure": lambda failure: None} | options
    return ontobase.appraise(tmp_path / "disk", tmp_path / "out", **options)


def by_path(found):
    return {file.path: file for file in found.files}


def rows(path):
    with open(path, encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream))


def state(folder):
    return {path: (path.lstat().st_mtime_ns, path.is_file() and path.read_bytes()) for path in folder.rglob("*")}


def photograph():
    exif = Image.Exif()
    exif.get_ifd(0x8769)[0x9003] = "2004:07:19 10:00:00"
    return saved(Image.new("RGB", (8, 8)), "JPEG", exif=exif)


def mailbox():
    message = EmailMessage()
    message["From"], message["Subject"] = f"Jo Doe <{EMAIL}>", "The tide tables"
    message.set_content("Here they are, with my apologies for the delay.")
    message.add_attachment(b"High water at noon.", "text", "plain", filename="tides.txt")
    return b"From jo Mon Mar  1 10:00:00 2021\n" + message.as_bytes() + b"\n"


def test_every_file_gets_one_row_and_the_source_is_only_read(command, tmp_path):
    disk = put(
        tmp_path / "disk",
        {
            "papers/tides.docx": word_file("Tides of the North Sea", ESSAY),
            "papers/locked.pdf": Press(encrypt="secret").put(60, 60, "Minutes").pdf(),
            "papers/half.pdf": Press().put(60, 60, "Minutes").pdf()[:200],
            "old.zip": zipped({"in/notes.txt": "Breakwater notes", "more.zip": zipped({"deep.txt": "Eelgrass"})}),
            "cut.zip": zipped({"a.txt": "lost"})[:40],
            "Inbox": mailbox(),
            "photo.jpg": photograph(),
            ".hidden": "kept too",
            "empty.txt": "",
        },
    )
    (tmp_path / "outside.txt").write_text("not of the deposit")
    (disk / "link").symlink_to(tmp_path)
    os.mkfifo(disk / "pipe")
    os.utime(disk / "photo.jpg", (0, 1_000_000_000))
    before = state(disk)
    done = command("appraise", "disk", "-o", "out")
    listed = rows(tmp_path / "out/files.csv")
    files = {row["path"]: row for row in listed}
    [message] = [row["path"] for row in listed if row["container"] == "Inbox"]
    assert (done.returncode, state(disk)) == (1, before)
    assert sorted((row["path"], row["cause"]) for row in listed) == sorted(
        {
            **dict.fromkeys([".hidden", "Inbox", message, f"{message}!tides.txt", "papers/tides.docx", "old.zip"], ""),
            **dict.fromkeys(["old.zip!in/notes.txt", "old.zip!more.zip", "old.zip!more.zip!deep.txt"], ""),
            **dict.fromkeys(["link", "pipe", "photo.jpg"], "unsupported"),
            "cut.zip": "damaged",
            "papers/half.pdf": "damaged",
            "papers/locked.pdf": "locked",
            "empty.txt": "empty",
        }.items()
    )
    assert files["papers/locked.pdf"]["sha256"] == sha256((disk / "papers/locked.pdf").read_bytes()).hexdigest()
    assert [files["photo.jpg"][key] for key in ("media_type", "modified", "date")] == [
        "image/jpeg",
        "2001-09-09T01:46:40Z",
        "2004-07-19",
    ]
    assert [files["papers/tides.docx"][key] for key in ("title", "language")] == ["Tides of the North Sea", "en"]
    assert (files["link"]["link"], files["Inbox"]["media_type"]) == (str(tmp_path), "application/mbox")
    assert json.loads((tmp_path / "out/metadata/cut.zip.meta/metadata.json").read_text())["cause"] == "damaged"
    assert [hit.source for hit in ontobase.search(tmp_path / "out/collection.db", "eelgrass")] == [
        "disk/old.zip!more.zip!deep.txt"
    ]
    titles = ontobase.query(tmp_path / "out/collection.db", "SELECT ?title { ?file :title ?title }")
    assert "Tides of the North Sea" in [row["title"] for row in titles]


def test_a_files_folder_has_json_xml_and_the_text(tmp_path):
    appraise(tmp_path, {"papers/tides.docx": word_file("Tides of the North Sea", ESSAY)})
    folder = tmp_path / "out/metadata/papers/tides.docx.meta"
    facts, xml = json.loads((folder / "metadata.json").read_text()), etree.parse(folder / "metadata.xml")
    assert facts["catalogue"]["title"] == xml.findtext("catalogue/title") == "Tides of the North Sea"
    assert (folder / "text.txt").read_text() == ontobase.read_text(tmp_path / "disk/papers/tides.docx") + "\n"
    assert (len(facts["leading_words"]), next(iter(facts["leading_pairs"].items()))) == (30, ("storm surge", 3))
    assert "the" not in facts["leading_words"]
    assert xml.findtext("leading_pairs/pair[@name='storm surge']") == "3"


def test_each_language_loses_its_own_stop_words(tmp_path):
    text = (
        "Die Brücke über den Fluss ist alt, und die Stadt will die Brücke nicht mehr erhalten, weil sie zu teuer ist."
    )
    [file] = appraise(tmp_path, {"de.txt": text}).files
    assert list(file.leading_terms.items())[:2] == [("brücke", 2), ("fluss", 1)]


@pytest.mark.parametrize(
    ("name", "content", "media_type", "disagrees", "has_text"),
    [
        ("letter.pdf", word_file("A letter", ESSAY), "wordprocessingml.document", True, True),
        ("LETTER.BAK", word_file("A letter", ESSAY), "wordprocessingml.document", True, True),
        ("letter", Press().put(60, 60, "A letter").pdf(), "application/pdf", False, True),
        ("photo.txt", photograph(), "image/jpeg", True, False),
        ("PHOTO.JPEG", photograph(), "image/jpeg", False, False),
        ("notes.jpg", ESSAY, "text/plain", True, True),
        ("run.log", ESSAY, "text/plain", False, True),
        ("broken.json", '{"note": "cut sh', "application/json", False, True),
        ("wide.txt", ESSAY.encode("utf-16"), "text/plain", False, True),
        ("old.txt", "Café €5, déjà vu".encode("cp1252"), "text/plain", False, True),
        ("blank.html", "<!doctype html><html><body><img src=a.png>", "text/html", False, False),
        ("bare.xml", '<?xml version="1.0"?><a xmlns="urn:a"/>', "text/xml", False, True),
        ("export.log", f"Ann\0 {ESSAY}", "text/plain", False, True),
        ("page.doc", f"<!doctype html><html><body><p>{ESSAY}", "text/html", True, True),
        ("zeros.docx", bytes(500), "application/octet-stream", True, False),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_the_bytes_tell_the_type_and_how_it_is_read(tmp_path, name, content, media_type, disagrees, has_text):
    [file] = appraise(tmp_path, {name: content}).files
    assert file.media_type.endswith(media_type)
    assert (file.extension_disagrees, bool(file.text_sha256)) == (disagrees, has_text)


def test_an_archive_is_opened_whatever_its_name(tmp_path):
    files = appraise(tmp_path, {"old.jpg": zipped({"a.txt": "text"})}).files
    assert [(file.path, file.extension_disagrees) for file in files] == [("old.jpg", True), ("old.jpg!a.txt", False)]


def test_scans_wait_for_ocr_and_say_so(tmp_path):
    picture = scanned(Press().put(60, 60, "Minutes of the harbour board", 20).pdf())
    files = appraise(tmp_path, {"scan.pdf": saved(picture, "PDF"), "scan.png": saved(picture, "PNG")}).files
    assert [(file.has_failed, file.error[-10:]) for file in files] == [(False, "OCR is off")] * 2


@needs_ocr
def test_a_run_with_ocr_reads_what_an_earlier_one_left(tmp_path):
    picture = scanned(Press(pagesize=(400, 842)).put(60, 60, "Minutes of the harbour board", 20).pdf())
    appraise(tmp_path, {"scan.png": saved(picture.crop((0, 0, 1200, 400)), "PNG")})
    assert appraise(tmp_path, ocr=True).files[0].title == "Minutes of the harbour board"


def test_duplicates_of_three_kinds(tmp_path):
    page = f"<html><head><title>Home</title></head><body><h1>TIDES</h1><p>{ESSAY}</p>"
    draft = ESSAY.replace("harbour board", "town council") + " Comments are welcome."
    other = " ".join(" ".join(reversed(sentence.split())) for sentence in SENTENCES)
    files = {
        "a.docx": word_file("Tides", ESSAY),
        "b.html": page,
        "c.txt": draft,
        "d.txt": other,
        "e.txt": "",
        "f.txt": "",
    }
    appraise(tmp_path, files | {"g.jpg": photograph(), "z.zip": zipped({"g.jpg": photograph()})})
    assert [(row["group"], row["kind"], row["path"]) for row in rows(tmp_path / "out/duplicates.csv")] == [
        *(("1", "identical", path) for path in ("g.jpg", "z.zip!g.jpg")),
        *(("2", "same text", path) for path in ("a.docx", "b.html")),
        *(("3", "near", path) for path in ("a.docx", "b.html", "c.txt")),
    ]


def test_personal_data_is_counted_and_check_digits_count(tmp_path):
    files = {
        "real.txt": f"Write to {EMAIL} or {EMAIL.upper()}, or ring {PHONE}.\nCard {CARD}, account {IBAN} BIC WESTGB22.",
        "lookalikes.txt": f"Order {CARD[:-1]}2 of 2021-03-04, pp. 234-5678, ratio 0.4111111111111111, {IBAN[:-1]}3, logo@2x.png",
        "wrapped.html": "<p>Visa 4111 1111<br>1111 1111<p>5555-5555-5555-<p>4444 and GB82 WEST<br>1234 5698 7654 32<p>4111 1111<br>1111 1112",
        "dump.sql": f"INSERT INTO people VALUES (1,'{EMAIL}');",
        "members.csv": "name,mobile,order\nAnn,07700900123,12345678\nBo,07700900124,12345679\n",
    }
    assert {file.path: file.personal_data for file in appraise(tmp_path, files).files} == {
        "real.txt": {"card_numbers": 1, "account_numbers": 1, "phone_numbers": 1, "email_addresses": 1},
        "lookalikes.txt": {},
        "wrapped.html": {"card_numbers": 2, "account_numbers": 1},
        "dump.sql": {"email_addresses": 1},
        "members.csv": {"phone_numbers": 2},
    }


def test_an_ontology_says_which_files_hold_its_records(tmp_path):
    files = {
        "ads.txt": "2012 Honda Civic, 95k miles, $8,300\n\n2008 Ford Focus, 120k miles, $3,100",
        "stock.csv": "year,make,model,price\n2015,Toyota,Camry,9000\n",
        "essay.txt": ESSAY,
    }
    appraise(tmp_path, files)
    appraise(tmp_path, ontologies="car-ad")
    listed = {row["path"]: row["records_car-ad"] for row in rows(tmp_path / "out/files.csv")}
    assert listed == {"ads.txt": "2", "essay.txt": "0", "stock.csv": "1"}
    makes = ontobase.query(tmp_path / "out/collection.db", "SELECT ?make { ?car :make ?make } ORDER BY ?make")
    assert [row["make"] for row in makes] == ["Ford", "Honda", "Toyota"]


ODD_NAMES = [
    *("Read.me", "READ.ME", "café", "cafe\u0301", os.fsdecode(b"caf\xe9"), os.fsdecode(b"caf\xe8"), "caf%E9"),
    *("a", "a.meta/metadata.json", "a.meta/b", "x" * 254 + "1", "x" * 254 + "2", "é" * 127, "/".join(["d" * 200] * 9)),
    *(
        "-",
        "*star",
        " space ",
        "new\nline",
        "back\\slash",
        "return\r",
        "=cmd()",
        "CON.txt",
        "trailing.",
        "<b>.txt",
        "b!",
    ),
]


def test_odd_names_each_get_a_row_a_folder_and_a_line_that_sha256sum_accepts(tmp_path):
    members = zipped(
        {"../../../../escape.txt": "up", "/root.txt": "top", "a/../b.txt": "round", "A.txt": "1", "a.txt": "2"}
    )
    found = appraise(tmp_path, {name: f"file {number}" for number, name in enumerate(ODD_NAMES)} | {"z.zip": members})
    assert len({row["path"] for row in rows(tmp_path / "out/files.csv")}) == len(ODD_NAMES) + 6
    assert "'=cmd()" in [row["path"] for row in rows(tmp_path / "out/files.csv")]
    places = [(tmp_path / "out" / file.metadata).resolve() for file in found.files]
    assert len({str(place).casefold() for place in places}) == len(places)
    assert all(
        place.is_relative_to(tmp_path / "out/metadata") and etree.parse(place / "metadata.xml") for place in places
    )
    texts = [(tmp_path / "out" / by_path(found)[name].metadata / "text.txt").read_text() for name in ODD_NAMES]
    assert texts == [f"file {number}\n" for number in range(len(ODD_NAMES))]
    checked = subprocess.run(
        ["sha256sum", "--strict", "-c", "../out/manifest.sha256"], cwd=tmp_path / "disk", capture_output=True
    )
    assert (checked.returncode, checked.stdout.count(b": OK\n")) == (0, len(ODD_NAMES) + 1)
    assert appraise(tmp_path).report.unchanged == len(found.files)


def test_a_second_run_redoes_nothing_and_gives_the_same_bytes(tmp_path):
    files = {
        "a.txt": ESSAY,
        "b.pdf": b"%PDF-1.4 half",
        "c.zip": zipped({"d.txt": "in"}),
        "e.zip": zipped({"f": "g"})[:40],
    }
    appraise(tmp_path, files)
    tree, report = state(tmp_path / "out/metadata"), (tmp_path / "out/report.html").read_bytes()
    again = appraise(tmp_path)
    assert (again.report.unchanged, len(again.report.failures)) == (5, 2)
    assert (state(tmp_path / "out/metadata"), (tmp_path / "out/report.html").read_bytes()) == (tree, report)


def test_a_later_run_follows_changes_and_keeps_peoples_notes(tmp_path):
    appraise(
        tmp_path,
        {"changed.txt": "heron", "gone/a.txt": "otter", "noted.txt": "vole", "lost.txt": "newt", "same.txt": "tern"},
    )
    (tmp_path / "out/metadata/noted.txt.meta/mine.txt").write_text("keep")
    shutil.rmtree(tmp_path / "out/metadata/lost.txt.meta")
    shutil.rmtree(tmp_path / "disk/gone")
    (tmp_path / "disk/noted.txt").unlink()
    stamp = (tmp_path / "disk/changed.txt").stat().st_mtime_ns
    (tmp_path / "disk/changed.txt").write_text("egret")
    os.utime(tmp_path / "disk/changed.txt", ns=(stamp, stamp))
    assert appraise(tmp_path).report.unchanged == 1
    assert [
        word for word in ("heron", "egret", "otter", "tern") if ontobase.search(tmp_path / "out/collection.db", word)
    ] == ["egret", "tern"]
    assert sorted(os.listdir(tmp_path / "out/metadata")) == [
        "changed.txt.meta",
        "lost.txt.meta",
        "noted.txt.meta",
        "same.txt.meta",
    ]
    assert os.listdir(tmp_path / "out/metadata/noted.txt.meta") == ["mine.txt"]


def test_a_file_over_a_limit_keeps_its_checksum_and_is_tried_again_under_another(tmp_path):
    text = "A line of a long log, with its number {}.\n"
    content = "".join(map(text.format, range(400_000)))
    [stopped] = appraise(tmp_path, {"long.txt": content}, jobs=1, memory_limit=60).files
    assert (stopped.cause, stopped.sha256) == ("memory limit", sha256(content.encode()).hexdigest())
    assert appraise(tmp_path, jobs=1, memory_limit=60).report.unchanged == 1
    assert appraise(tmp_path, jobs=1, memory_limit=70).report.unchanged == 0


def test_a_password_opens_what_an_earlier_run_found_locked(tmp_path):
    appraise(tmp_path, {"locked.pdf": Press(encrypt="secret").put(60, 60, "Minutes").pdf()})
    assert appraise(tmp_path, password="secret").files[0].words == 1


def test_a_database_with_a_log_beside_it_is_not_touched(tmp_path):
    with closing(sqlite3.connect(tmp_path / "live.db")) as live:
        live.executescript("PRAGMA journal_mode = WAL; CREATE TABLE t (name); INSERT INTO t VALUES ('Ann')")
        disk = put(tmp_path / "disk", {name: (tmp_path / name).read_bytes() for name in ("live.db", "live.db-wal")})
    before = state(disk)
    assert (len(appraise(tmp_path).files), state(disk)) == (2, before)


def test_the_number_of_workers_changes_no_byte(tmp_path):
    put(tmp_path / "disk", {f"{number}.txt": sentence for number, sentence in enumerate(SENTENCES)})
    for name, jobs in (("one", 0), ("two", 2)):
        ontobase.appraise(tmp_path / "disk", tmp_path / name, jobs=jobs)
    for name in ("report.html", "files.csv", "metadata/0.txt.meta/metadata.xml"):
        assert (tmp_path / "one" / name).read_bytes() == (tmp_path / "two" / name).read_bytes()


@pytest.mark.parametrize("output", ["disk", "disk/out", "disk/new/../deep/out", "door/out"])
def test_an_output_inside_the_source_is_refused(tmp_path, output):
    disk = put(tmp_path / "disk", {"a.txt": "text"})
    (tmp_path / "door").symlink_to(disk)
    with pytest.raises(ontobase.UsageError, match="only read"):
        ontobase.appraise(disk, tmp_path / output)
    assert os.listdir(disk) == ["a.txt"]


def test_nothing_replaces_an_earlier_appraisal_or_a_strangers_files(tmp_path):
    appraise(tmp_path, {"a.txt": "text"})
    before = (tmp_path / "out/files.csv").read_bytes()
    with pytest.raises(ontobase.UsageError, match="another folder"):
        ontobase.appraise(put(tmp_path / "other", {"b.txt": "text"}), tmp_path / "out")
    with pytest.raises(ontobase.UsageError, match=r"has a report\.html"):
        ontobase.appraise(tmp_path / "disk", put(tmp_path / "mine", {"report.html": "my own"}))
    (tmp_path / "disk/a.txt").unlink()
    with pytest.raises(ontobase.SourceError, match="holds no file"):
        appraise(tmp_path)
    assert (tmp_path / "out/files.csv").read_bytes() == before


@pytest.mark.parametrize(("folder", "output"), [("disk", "door/out"), ("disk", "door"), ("way/disk", "way/out")])
def test_links_on_the_way_to_the_folders_change_no_path(tmp_path, folder, output):
    put(tmp_path, {"disk/a.txt": "text", "far/away/note": ""})
    (tmp_path / "door").symlink_to("far/away")
    (tmp_path / "way").symlink_to(".")
    first, again = (ontobase.appraise(tmp_path / folder, tmp_path / output, jobs=0) for _ in range(2))
    assert ([file.path for file in first.files], again.report.unchanged) == (["a.txt"], 1)


def test_a_file_with_the_name_of_a_member_costs_neither_its_row(tmp_path):
    found = appraise(tmp_path, {"a.zip": zipped({"x.txt": "inner"}), "a.zip!x.txt": "the outer"})
    assert [(file.path, file.words) for file in found.files] == [("a.zip", 0), ("a.zip!x (2).txt", 1), ("a.zip!x.txt", 2)]  # fmt: skip


def test_what_macos_and_office_keep_beside_a_file_is_neither_damaged_nor_misnamed(tmp_path):
    fork = b"\0\5\x16\7\0\2\0\0Mac OS X        " + bytes(100)
    files = {"._a.docx": fork, "._a.pdf": fork, "._a.zip": fork, "~$a.xlsx": b"\5Annie" + bytes(150)}
    found = appraise(tmp_path, files | {"z.zip": zipped({"__MACOSX/._b.pdf": fork})})
    assert [(file.has_failed, file.extension_disagrees) for file in found.files] == [(False, False)] * 6


def test_any_text_is_searched_whatever_its_first_letters_suggest(tmp_path):
    files = {"a.txt": f"P1 is urgent\nWrite to {EMAIL}", "b.txt": f"From the desk of Ann\n\nWrite to {EMAIL}"}
    found = appraise(tmp_path, files).files
    assert [file.personal_data for file in found] == [{"email_addresses": 1}] * 2
    assert found[1].media_type == "text/plain"


def test_scraps_and_lists_of_names_have_no_language(tmp_path):
    files = {
        "a.txt": "hello",
        "b.csv": "Name;Telefon\n" + "".join(f"Okafor Lindqvist;0301234{n}\n" for n in range(30)),
        "c.txt": "Die Brücke ist alt und zu teuer.",
        "d.txt": "港口造船厂星期二发生火灾。",
    }
    found = appraise(tmp_path, files).files
    assert ([file.language for file in found], found[3].words) == ([None, None, "de", "zh"], 12)


def test_a_messages_headers_are_not_among_its_leading_words(tmp_path):
    assert set(appraise(tmp_path, {"Inbox": mailbox()}).files[1].leading_terms) == {
        *("tide", "tables", "apologies", "delay", "tide tables")
    }


def test_a_folder_that_is_named_as_those_of_the_tree_may_come_later(tmp_path):
    appraise(tmp_path, {"a": "first"})
    (tmp_path / "disk/a").unlink()
    assert [file.words for file in appraise(tmp_path, {"a.meta/metadata.json/b": "and second"}).files] == [2]
    assert os.listdir(tmp_path / "out/metadata") == ["a%2Emeta"]
