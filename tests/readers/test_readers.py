from unicodedata import normalize

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ontobase
from ontobase import Cause, Content, SourceError, read_text


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<p>a   b\n c</p><p>d", "a b c\nd"),
        ("<title>T</title><script>x</script><style>y</style><p>a<!-- c --><noscript>z</noscript>", "T\na"),
        ("a<br>b<br><br>c<hr>d", "a\nb\n\nc\n\nd"),
        ("<table><tr><td>a<td>b<tr><td>c<td>d</table>", "a\tb\nc\td"),
        ("<dl><dt>a<dd>b</dl>", "a\nb"),
        ("<p><b>H</b>onda <span>Jan</span><span>uary 1</span><span>5</span>", "Honda January 15"),
        ('<p><span class="a">Honda</span><span class="b">Civic</span>', "Honda Civic"),
        ("<p>regis&shy;tra&#8203;tion&nbsp;fee &amp; tax", "registration fee & tax"),
        ("<pre>a  1\nbb 22<br>c</pre>", "a 1\nbb 22\nc"),
        ("<table><b>out</b><tr><td>in</table>", "out\nin"),
        ("<nav><a>Home</a><script>x</script></nav><p hidden>kept", "Home\nkept"),
    ],
)
def test_html(markup, text):
    assert read_text(Content(markup, format="html")) == text


def test_wrapped_lines_are_joined_and_short_ones_are_not():
    wrapped = "The lecture will be given on Tuesday afternoon, as always, in Larkin\nHall 210, and all who wish to hear about the state of the lake are\nwelcome."
    assert (
        read_text(Content(f"{wrapped}\r\n\r\nred\nclean\n", "a.txt")) == wrapped.replace("\n", " ") + "\n\nred\nclean"
    )


def test_markdown():
    assert (
        read_text(Content("# A\n\n**Price:** 5\nColour: red\n\n|a|b|\n|-|-|\n|1|2|", "a.md"))
        == "A\nPrice: 5\nColour: red\na\tb\n1\t2"
    )


MESSAGE = b"""From: =?utf-8?q?Ren=C3=A9?= <r@example.org>\r
Subject: =?iso-8859-1?q?Caf=E9?=\r
Date: Mon, 3 Jun 2024 09:00:00 +0000\r
MIME-Version: 1.0\r
Content-Type: multipart/mixed; boundary=x\r
\r
--x\r
Content-Type: text/plain; charset=windows-1252\r
Content-Transfer-Encoding: quoted-printable\r
\r
On 5 July 2024 it costs =805.\r
--x\r
Content-Type: application/octet-stream\r
\r
secret\r
--x--\r
"""


@pytest.mark.parametrize("name", ["a.eml", "a.txt", "a"])
def test_mail(found, name):
    text = "Café\nFrom: René <r@example.org>\nDate: Mon, 3 Jun 2024 09:00:00 +0000\n\nOn 5 July 2024 it costs €5."
    assert read_text(Content(MESSAGE, name)) == text
    assert found("date: date\ncost: money", MESSAGE, name=name) == [
        {"date": "2024-07-05", "cost": 5, "cost_unit": "EUR"}
    ]


def test_a_form_that_looks_like_headers_is_text(found):
    assert found("date: date\nfrom:", "From: Leeds\nDate: 5 July 2024\n\nThanks", name="a.txt") == [
        {"date": "2024-07-05", "from": "Leeds"}
    ]


@pytest.mark.parametrize("encoding", ["windows-1252", "utf-16", "utf-8-sig", "utf-8"])
@pytest.mark.parametrize(("name", "template"), [("a.txt", "{}"), ("a.HTML", "<p>{}"), ("a.md", "# {}"), ("a.eml", "From: a@example.org\nSubject: b\n\n{}")])  # fmt: skip
def test_encodings(found, encoding, name, template):
    records = found("place: {lexicon: [Café]}\nprice: money", template.format("Café €5").encode(encoding), name=name)
    assert records == [{"place": "Café", "price": 5, "price_unit": "EUR"}]


@pytest.mark.parametrize(("name", "template"), [("a.txt", "{}: {}"), ("a.html", "<p>{}: {}"), ("a.csv", "{},price\n{},5")])  # fmt: skip
@pytest.mark.parametrize("forms", [("NFC", "NFD"), ("NFD", "NFC")])
def test_accents_apart_from_their_letters(found, name, template, forms):
    ontology = normalize(forms[0], "make: {lexicon: [Citroën], keywords: [modèle]}")
    assert found(ontology, normalize(forms[1], template.format("Modèle", "Citroën")), name=name) == [
        {"make": "Citroën"}
    ]


def test_a_file_named_twice_is_read_once(tmp_path):
    (tmp_path / "ad.txt").write_text("2012 Honda Civic, $9,000")
    records = ontobase.extract("car-ad", tmp_path, tmp_path / "ad.txt", f"{tmp_path}/./ad.txt")
    assert (len(records), records.report.read) == (1, 1)


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (b"", "a.txt", Cause.EMPTY),
        (b" \n", "a.html", Cause.EMPTY),
        (b"text", "a.pdf", Cause.DAMAGED),
        (b"%PDF-1.7", "a.txt", Cause.DAMAGED),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1", "a.html", Cause.DAMAGED),
        (b"<div>" * 11_000 + b"x", "a.html", Cause.TOO_DEEP),
        (b"<div>" * 500_000 + b"x", "a.html", Cause.TOO_DEEP),
        (b"<b><x-y>" * 200_000 + b"x", "a.html", Cause.TOO_DEEP),
    ],
    ids=lambda value: str(value)[:12],
)
def test_bad_input_gets_its_cause(content, name, cause):
    with pytest.raises(SourceError, match=name) as raised:
        read_text(Content(content, name))
    assert raised.value.cause == cause


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    with open(tmp_path / "big.txt", "wb") as file:
        file.truncate(10**10)
    with pytest.raises(SourceError, match="larger than 200 MB"):
        read_text(tmp_path / "big.txt")


@pytest.mark.parametrize("opening", ["<font size=2>", "<div>", "<font class=a><i>", "<ul><li>"])
def test_records_behind_unclosed_tags(found, opening):
    page = "".join(f"{opening}Code: AB{index:04}, ${index + 1}<br>" for index in range(900))
    assert [one["price"] for one in found("code: identifier\nprice: money", page)] == list(range(1, 901))


def test_spans_beyond_reason(found):
    table = "<table><tr><th>Item<th colspan=999999999>Price<tr><td rowspan=0>a<td>$1<tr><td colspan=x>$2</table>"
    assert [(one["item"], one["price"]) for one in found("item:\nprice: {frame: money, count: 1}", table)] == [
        ("a", 1),
        ("a", 2),
    ]


def test_offsets_lead_back_to_each_occurrence():
    page = Content("<p>😀 价格 &amp; more</p><ul><li>Lamp <b>$450.50</b><li>Chair <b>$450.50</b></ul>", "a.html")
    ontology = ontobase.parse_ontology(
        "records: many\nclasses: {A: {properties: {name: {lexicon: [Lamp, Chair]}, price: money}}}"
    )
    first, second = (record.evidence["price"][0] for record in ontobase.extract(ontology, page, evidence=True))
    text = read_text(page)
    assert (first.start, second.start) == (text.index("$"), text.rindex("$"))
    assert text[second.start : second.end] == second.text == "$450.50"
    assert (second.place.path, second.rule) == ("/html/body/ul/li[2]/b", "money")


def test_evidence_in_plain_text_names_its_lines():
    [record] = ontobase.extract("car-ad", text="For sale\n\n2012 Honda Civic\n$8,300", evidence=True)
    assert record.evidence["price"][0].place.path == "line=3,4"


PIECES = [
    *"<table> </table> <tr> <td> <th> <ul> <li> </ul> <dl> <dt> <dd> <p> </p> <br> <hr> <b> </b> <h1> </h1> <h2> </h2> <pre> </pre> <nav> </nav> <sup> <tbody> </div> </span> <select>".split(),
    "<td rowspan=2>", "<td colspan=3>", "<div class=price>", "<div class=card>", "<span class=name>", "<a href=x>", "\n", "\n\n", "\t", "    ", " ", " ", " - ", ", ", ": ", ". ", " | ", "-----\n", "> ", "-- \n", "(", ")", '"',
    "Name", "Price", "Date", "Extras", "Lines", "Item", "Garage", "Seller", "is", "no", "and", "Trek", "Jo Amsel", "$5", "$1,200", "1,234", "03/04/2021", "May 5", "2024", "3 kg", "7", "İß😀\xa0", "\x00", "\r", "\x0c\u2028", "yes",
]  # fmt: skip
EVERYTHING = ontobase.parse_ontology("""
classes:
  Thing:
    properties:
      name: {frame: title, count: 1}
      price: {frame: money, count: 1}
      brand: {lexicon: [Trek]}
      date: date
      weight: {frame: quantity, unit: g, range: 1..9000}
      garage: boolean
      extras: {count: 0..*}
      seller: {class: Seller}
      lines: {class: Line, count: 0..2}
  Seller: {properties: {name: person}}
  Line: {properties: {item: , size: integer}}
""")


def assert_evidence_slices_back(record, text):
    for name, values in record.found.items():
        for value, evidence in zip(values, record.evidence[name], strict=True):
            assert text[evidence.start : evidence.end] == evidence.text != ""
            if isinstance(value, ontobase.Record):
                assert_evidence_slices_back(value, text)


@settings(max_examples=600)
@given(st.lists(st.lists(st.sampled_from(PIECES), min_size=3, max_size=12).map("".join), min_size=1, max_size=4), st.lists(st.integers(0, 3), min_size=1, max_size=9), st.sampled_from(["html", "html", "text", "markdown", "mail"]))  # fmt: skip
def test_any_document_gives_evidence_that_slices_back_or_a_typed_error(parts, order, format):
    source = Content(
        "".join(parts[index % len(parts)].replace("5", str(at + 1)) for at, index in enumerate(order)), format=format
    )
    try:
        text = read_text(source)
    except SourceError:
        return
    records = ontobase.extract(EVERYTHING, source, evidence=True)
    assert len({record.id for record in records}) == len(records)
    for record in records:
        assert_evidence_slices_back(record, text)


@pytest.mark.parametrize(
    "rows",
    [
        "Year\tMake\tPrice\n2012\tKia\t8300.50\n\n2015\tFord\t7100",
        "Prices\nYear;Make;Price\n2012;Kia;8300,50\n2015;Ford;7100",
        'Year,Make,Price\n"2012","Kia","8,300.50"\n2015.0,Ford,7.1E+03',
        "| Year | Make | Price |\n|---|---|---|\n| 2012 | Kia | ８３００．５０ |\n| 2015 | Ford | 7100 |",
    ],
)
def test_tables_in_plain_text(found, rows):
    records = found("car-ad", rows, name="a.txt")
    assert [(one["year"], one["make"], float(one["price"])) for one in records] == [
        (2012, "Kia", 8300.5),
        (2015, "Ford", 7100),
    ]


def test_a_huge_line_loses_no_record(found):
    text = " ".join(f"Code AB{index:04} costs ${index + 1}." for index in range(2000))
    assert [one["price"] for one in found("code: identifier\nprice: money", text)] == list(range(1, 2001))
