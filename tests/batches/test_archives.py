"""Archives, web archives, mailboxes and attachments."""

import bz2
import gzip
import io
import lzma
import mailbox
import tarfile
import zipfile
from email.message import EmailMessage
from hashlib import sha256

import docx
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

import ontobase
from ontobase import Cause, Content
from ontobase.api.sources import open_batch
from ontobase.sources.archives import members

HONDA, FORD = b"2012 Honda Civic, $8,300", b"2015 Ford Focus, $7,100"


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(target := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name, (2020, 1, 2, 3, 4, 6)), content, method)
    return target.getvalue()


def tarred(files, **options):
    with tarfile.open(fileobj=(target := io.BytesIO()), mode="w", **options) as archive:
        for name, content in files.items() if isinstance(files, dict) else files:
            info = tarfile.TarInfo(name)
            if isinstance(content, str):
                info.type, info.linkname = tarfile.SYMTYPE, content
            info.size, info.mtime = len(content) * info.isreg(), 1_600_000_000
            archive.addfile(info, io.BytesIO(content) if info.isreg() else None)
    return target.getvalue()


def message(text, id=None, **attached):
    mail = EmailMessage()
    mail["From"], mail["Subject"], mail["Date"] = "jo@example.org", "Hello", "Mon, 3 May 2021 10:00:00 +0200"
    if id:
        mail["Message-ID"] = f"<{id}>"
    mail.set_content(text)
    for name, content in attached.items():
        kind = {"maintype": "application", "subtype": "octet-stream"} if isinstance(content, bytes) else {}
        mail.add_attachment(content, filename=name, **kind)
    return mail


def as_saved_on_windows(text):
    return b"\xef\xbb\xbf\r\n" + text.replace(b"\n", b"\r\n")


def crawl(replies, gzip=True):
    writer = WARCWriter(target := io.BytesIO(), gzip=gzip)
    writer.write_record(writer.create_warcinfo_record("crawl", {"software": "test"}))
    for url, status, headers, body in replies:
        sent = StatusAndHeaders(status, list(headers.items()), "HTTP/1.1")
        writer.write_record(writer.create_warc_record(url, "response", io.BytesIO(body), len(body), http_headers=sent))
    return target.getvalue()


def read(name, content, **options):
    """What gave which make, and what failed."""
    with open(name, "wb") as file:
        file.write(content)
    stream, found = ontobase.stream_records("car-ad", name, on_failure=lambda one: None, **{"jobs": 0} | options), []
    try:
        found += ((one.source, one["make"]) for one in stream)
    except ontobase.SourceError:
        assert not stream.report.read
    return found + [(one.source, one.cause) for one in stream.report.failures]


FILES = {"a.txt": HONDA, "sub/b.txt": FORD}
PACKED = {
    "ads.zip": zipped(FILES),
    "bz.ZIP": zipped(FILES, zipfile.ZIP_BZIP2),
    "lzma.zip": zipped(FILES, zipfile.ZIP_LZMA),
    "ads.tar": tarred(FILES),
    "ads.tar.gz": gzip.compress(tarred(FILES, format=tarfile.GNU_FORMAT)),
    "ads.tgz": gzip.compress(tarred(FILES)),
    "ads.tar.bz2": bz2.compress(tarred(FILES)),
    "ads.txz": lzma.compress(tarred(FILES)),
    "unpacked-by-the-browser.tar.gz": tarred(FILES),
    "download": zipped(FILES),
}


@pytest.mark.parametrize("name", PACKED)
def test_members_are_named_after_their_archive(name):
    assert read(name, PACKED[name]) == [(f"{name}!a.txt", "Honda"), (f"{name}!sub/b.txt", "Ford")]


def test_archives_are_found_in_folders_in_each_other_and_in_pipes(tmp_path, command):
    inner = gzip.compress(tarred({"in.zip": zipped({"a.txt": HONDA}), "b.txt.gz": gzip.compress(FORD)}))
    (tmp_path / "ads").mkdir()
    (tmp_path / "ads/all.zip").write_bytes(zipped({"x.tgz": inner}))
    assert [one.source_iri for one in ontobase.extract("car-ad", "ads")] == [
        "urn:ontobase:source:ads/all.zip!x.tgz!in.zip!a.txt",
        "urn:ontobase:source:ads/all.zip!x.tgz!b.txt.gz!b.txt",
    ]
    assert '"_source": "-!in.zip!a.txt"' in command("extract", "car-ad", "-", stdin=inner).out
    assert len(ontobase.extract("car-ad", Content(inner, "x.tgz"), jobs=0)) == 2


def test_a_member_can_be_named_as_its_records_name_it(tmp_path):
    page = crawl([("https://example.org/", "200 OK", {"Content-Type": "text/html"}, b"<p>" + FORD)])
    (tmp_path / "z.zip").write_bytes(zipped({"in.tar": tarred({"x/a[1].txt": HONDA}), "c.warc.gz": page}))
    records = ontobase.extract("car-ad", "z.zip", evidence=True, jobs=0)
    assert len(records) == 2
    for record in records:
        assert ontobase.read_text(record.source) == record.source_text
        assert [one.id for one in ontobase.extract("car-ad", record.source)] == [record.id]
    ontobase.extract("car-ad", "z.zip", jobs=0).write("gold.jsonl")
    scores = ontobase.evaluate("car-ad", "gold.jsonl", jobs=0)
    assert (scores.overall.f1, scores.failures) == (1, [])
    with pytest.raises(ontobase.SourceError, match="no such file"):
        ontobase.read_text("z.zip!gone.txt")


def test_a_large_member_is_streamed_to_a_worker(monkeypatch):
    monkeypatch.setattr(members, "_IN_MEMORY", 100)
    table = gzip.compress(b"make,year,price\n" + b"Ford,2015,7000\n" * 50)
    assert read("t.csv.gz", table, jobs=1) == [("t.csv.gz!t.csv", "Ford")] * 50


def test_office_files_are_no_archives_whatever_they_are_called():
    letter, book = docx.Document(), openpyxl.Workbook()
    letter.add_paragraph(HONDA.decode())
    for row in [("make", "year", "price"), ("Ford", 2015, 7100)]:
        book.active.append(row)
    letter.save(word := io.BytesIO())
    book.save(excel := io.BytesIO())
    for name in ("a.docx", "a", "a.zip"):
        assert read(name, word.getvalue()) == [(name, "Honda")]
    assert read("b.zip", excel.getvalue()) == [("b.zip", "Ford")]
    both = zipped({"a.docx": word.getvalue(), "b.xlsx": excel.getvalue()})
    assert read("c.zip", both) == [("c.zip!a.docx", "Honda"), ("c.zip!b.xlsx", "Ford")]


def test_members_are_chosen_as_files_are(tmp_path):
    files = {"a.html": HONDA, "a_files/x.html": FORD, "__MACOSX/._a.html": b"\0", "x.exe": b"", "old/b.txt": FORD}
    assert [name for name, _ in read("z.zip", zipped(files))] == ["z.zip!a.html", "z.zip!old/b.txt"]
    assert read("z.zip", zipped(files), exclude="old") == [("z.zip!a.html", "Honda")]
    assert read("z.zip", zipped(files), include="*.txt") == [("z.zip!old/b.txt", "Ford")]
    assert ontobase.extract("car-ad", ".", include="*.txt").report.skipped == 4
    assert len(ontobase.extract("car-ad", ".", include="*.zip", jobs=0)) == 2
    assert read("z.zip", zipped({"x.exe": b""})) == [("z.zip", Cause.EMPTY)]


def test_odd_names_are_only_names(tmp_path):
    files = [("../up.txt", HONDA), ("/root.txt", HONDA), ("./a.txt", HONDA), ("a.txt", FORD), ("l.txt", "a.txt")]
    names = [name for name, _ in read("t.tar", tarred(files))]
    assert names == ["t.tar!../up.txt", "t.tar!root.txt", "t.tar!a.txt", "t.tar!a (2).txt"]
    assert [path.name for path in tmp_path.iterdir()] == ["t.tar"]
    unflagged = zipped({"dir\\XXl.txt": HONDA}).replace(b"XX", "ö".encode())
    assert read("z.zip", unflagged) == [("z.zip!dir/öl.txt", "Honda")]


def test_a_locked_member_costs_only_itself_and_opens_with_its_password():
    """Made with `zip -P secret`."""
    locked = bytes.fromhex(
        "504b03040a0009000000c661225e07d4e0e2240000001800000005000000612e7478741380b5bc5642bd505b48908e160f5ecf2bbb5fb30f4eae680286ef752b102c0535daffd7504b070807d4e0e22400000018000000504b03040a0000000000c661225edf2221da170000001700000005000000622e7478743230313520466f726420466f6375732c2024372c313030504b01021e030a0009000000c661225e07d4e0e22400000018000000050000000000000001000000a48100000000612e747874504b01021e030a0000000000c661225edf2221da1700000017000000050000000000000001000000a48157000000622e747874504b0506000000000200020066000000910000000000"
    )
    assert read("l.zip", locked) == [("l.zip!b.txt", "Ford"), ("l.zip!a.txt", Cause.LOCKED)]
    assert read("l.zip", locked, password="wrong")[1] == ("l.zip!a.txt", Cause.LOCKED)
    assert read("l.zip", locked, password="secret") == [("l.zip!a.txt", "Honda"), ("l.zip!b.txt", "Ford")]


def test_damage_is_reported_and_what_came_before_is_kept():
    whole = tarred({"a.txt": HONDA, "b.txt": FORD * 100})
    assert read("t.tar", whole[:1100]) == [("t.tar!a.txt", "Honda"), ("t.tar", Cause.DAMAGED)]
    assert read("t.tar", whole[:2000])[:2] == [("t.tar!a.txt", "Honda"), ("t.tar!b.txt", Cause.DAMAGED)]
    assert read("t.tgz", gzip.compress(whole)[:-20])[-1] == ("t.tgz", Cause.DAMAGED)
    assert read("z.zip", PACKED["ads.zip"][:-30]) == [("z.zip", Cause.DAMAGED)]
    spoilt = zipped(FILES, zipfile.ZIP_STORED).replace(b"Civic", b"Civix")
    assert read("z.zip", spoilt) == [("z.zip!sub/b.txt", "Ford"), ("z.zip!a.txt", Cause.DAMAGED)]
    assert read("a.txt.gz", HONDA) == [("a.txt.gz!a.txt", "Honda")]
    assert read("z.zip", b"") == [("z.zip", Cause.EMPTY)]
    assert read("z.zip", b"<html>404 Not Found</html>") == [("z.zip", Cause.DAMAGED)]


def test_bombs_are_refused(monkeypatch):
    monkeypatch.setattr(members, "FREE_BYTES", 100_000)
    monkeypatch.setattr(members, "MOST_MEMBERS", 20)
    zeros = b" " * 5_000_000
    assert read("z.zip", zipped({"a.txt": zeros, "b.txt": FORD})) == [("z.zip!b.txt", "Ford"), ("z.zip!a.txt", Cause.TOO_LARGE)]  # fmt: skip
    assert read("a.txt.bz2", bz2.compress(zeros)) == [("a.txt.bz2!a.txt", Cause.TOO_LARGE)]
    assert read("t.txz", lzma.compress(tarred({"x.exe": zeros, "b.txt": FORD}))) == [("t.txz", Cause.TOO_LARGE)]
    wide = zipped({f"{n}.zip": zipped({f"{m}.exe": b"" for m in range(9)}) for n in range(9)})
    assert read("w.zip", wide) == [("w.zip", Cause.TOO_LARGE)]
    assert read("l.zip", zipped({f"{n}.txt": FORD for n in range(21)})) == [("l.zip", Cause.TOO_LARGE)]
    deep = zipped({"a.txt": HONDA})
    for _ in range(10):
        deep = zipped({"z.zip": deep})
    assert read("z.zip", deep) == [("!".join(["z.zip"] * 9), Cause.TOO_DEEP)]


def test_a_mailbox_gives_its_messages_and_their_attachments(tmp_path):
    box = mailbox.mbox(tmp_path / "box")
    box.add(message("From the garage:\n\nFrom me, 2012 Honda Civic, $8,300", "one@example.org"))
    box.add(message("See the files", **{"Größe.txt": FORD, "more.zip": zipped({"a.txt": HONDA}), "x.exe": b"MZ"}))
    box.add(message("Forwarded", "three@example.org", old=message("Hi", **{"b.txt": FORD.decode()})))
    box.close()
    for name, pack in [("Inbox", bytes), ("all.mbox.gz", gzip.compress), ("saved.mbox", as_saved_on_windows)]:
        assert read(name, pack((tmp_path / "box").read_bytes())) == [
            (f"{name}!one@example.org.eml", "Honda"),
            (f"{name}!2.eml!Größe.txt", "Ford"),
            (f"{name}!2.eml!more.zip!a.txt", "Honda"),
            (f"{name}!three@example.org.eml!old!b.txt", "Ford"),
        ]
    first = next(iter(open_batch(["Inbox"], {})[0]))
    assert first.load().endswith(b"\n\nFrom the garage:\n\nFrom me, 2012 Honda Civic, $8,300\n")
    assert first.modified == 1_620_028_800 * 10**9


def test_a_message_is_read_before_its_attachments_but_not_its_logo():
    mail = message(HONDA.decode())
    mail.add_related(b"\x89PNG", "image", "png", cid="<logo>", disposition="inline")
    mail.add_attachment(FORD, "application", "octet-stream", filename="NAME")
    content = bytes(mail).replace(b"NAME", b"=?utf-8?q?K=C3=A4fer.txt?=")
    assert read("m.eml", content) == [("m.eml", "Honda"), ("m.eml!Käfer.txt", "Ford")]
    assert read("m.eml", content, include="*.pdf") == [("m.eml", "Honda")]


@pytest.mark.parametrize("is_packed", [True, False])
def test_a_web_archive_gives_its_pages_as_they_were_served(is_packed):
    packed = gzip.compress(b"<p>" + FORD)
    chunked = b"%x\r\n%s\r\n0\r\n\r\n" % (len(packed), packed)
    html = {"Content-Type": "text/html"}
    content = crawl(
        [
            ("https://example.org", "200 OK", {"Content-Type": "text/html; charset=koi8-r"}, "<p>да ".encode("koi8-r") + HONDA),
            ("https://example.org/a.php?p=2", "200 OK", html | {"Content-Encoding": "gzip", "Transfer-Encoding": "chunked"}, chunked),
            ("https://example.org/gone", "404 Not Found", html, HONDA),
            ("https://example.org/logo.png", "200 OK", {"Content-Type": "image/png"}, b"\x89PNG"),
            ("https://example.org/stock", "200 OK", {"Content-Type": "text/csv"}, b"make,year,price\nKia,2019,9000\n"),
        ],
        is_packed,
    )  # fmt: skip
    assert read("c.warc.gz", content) == [
        ("c.warc.gz!https://example.org", "Honda"),
        ("c.warc.gz!https://example.org/a.php?p=2", "Ford"),
        ("c.warc.gz!https://example.org/stock", "Kia"),
    ]
    assert "да" in next(iter(open_batch(["c.warc.gz"], {})[0])).load()
    assert read("c.warc.gz", content[:-25])[-1] == ("c.warc.gz", Cause.DAMAGED)


def test_pages_in_an_archive_teach_their_site_as_in_a_folder(tmp_path):
    chrome = "".join(f"<div class={name}>{name}</div>" for name in "top tools links promo basket login help".split())
    page = "<title>Lot</title>{}<div class=main><h1>{} Honda Civic</h1><p class=cost>${:,}</p></div>"
    pages = {f"{n}.html": page.format(chrome, 2010 + n, 5000 + n).encode() for n in range(5)}
    (tmp_path / "site.tgz").write_bytes(gzip.compress(tarred(pages)))
    loose = ontobase.learn("car-ad", [Content(content, name) for name, content in pages.items()], jobs=0)
    assert ontobase.learn("car-ad", "site.tgz", jobs=0).templates == loose.templates != ()


def test_a_walk_of_everything_leaves_nothing_out(tmp_path):
    (top := tmp_path / "top").mkdir()
    (top / ".hidden").write_bytes(b"x")
    (top / "link").symlink_to(tmp_path)
    (top / "t.tar").write_bytes(tarred({"x.exe": HONDA, "l": "x.exe"}))
    found = {one.identity: one for one in open_batch([top], {}, base=top, everything=True)[0]}
    assert list(found) == [".hidden", "link", "t.tar", "t.tar!x.exe", "t.tar!l"]
    assert (found["link"].link, found["t.tar!l"].link, found["t.tar"].holds_files) == (str(tmp_path), "x.exe", True)
    member = found["t.tar!x.exe"]
    assert (member.size, member.modified, member.digest()) == (24, 16 * 10**17, sha256(HONDA).hexdigest())


def test_a_folder_that_fsspec_reaches_is_walked(tmp_path):
    (tmp_path / "ads/.git").mkdir(parents=True)
    for name, content in {"a.txt": HONDA, ".git/x.txt": HONDA, "z.zip": zipped({"b.txt": FORD})}.items():
        (tmp_path / "ads" / name).write_bytes(content)
    url = f"file://{tmp_path}/ads"
    with pytest.warns(ontobase.SourceWarning):
        records = ontobase.extract("car-ad", url, f"{url}/gone.txt", "nosuch://x")
    assert [one.source for one in records] == [f"{url}/a.txt", f"{url}/z.zip!b.txt"]
    assert [one.cause for one in records.report.failures] == [Cause.MISSING, Cause.UNSUPPORTED]


SAMPLES = {
    **PACKED,
    "c.warc": crawl([("https://example.org/", "200 OK", {"Content-Type": "text/html"}, HONDA)], False),
    "m.mbox": b"From a Mon May  3 10:00:00 2021\n"
    + bytes(message("Hi", "a@b", **{"a.txt": FORD, "m": message("Old")})),
}


@settings(max_examples=250)
@given(st.sampled_from(sorted(SAMPLES)), st.lists(st.tuples(st.integers(0, 1700), st.binary(min_size=1, max_size=3)), max_size=4))  # fmt: skip
def test_a_spoilt_archive_gives_sources_or_failures_and_no_other_error(name, changes):
    content = bytearray(SAMPLES[name])
    for at, patch in changes:
        content[at % len(content) : at % len(content) + len(patch)] = patch
    identities = [one.identity for one in open_batch([Content(bytes(content), name)], {})[0]]
    assert 0 < len(identities) == len(set(identities))
