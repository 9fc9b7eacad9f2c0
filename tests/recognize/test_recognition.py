import re
from decimal import Decimal
from itertools import permutations

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

import ontobase
from ontobase.recognize import prefilter


@pytest.mark.parametrize("entries", list(permutations(["York", "New York", "New York Mills"])))
def test_the_longest_entry_wins_in_any_order(found, entries):
    assert found(f"town: {{lexicon: [{', '.join(entries)}]}}", "Depot in New York Mills.") == [
        {"town": "New York Mills"}
    ]


@pytest.mark.parametrize(
    ("entry", "text", "matches"),
    [
        ("York", "Yorkshire pudding", False),
        ("York", "in YORK!", True),
        ("CR-V", "a cr v, red", True),
        ("C++", "we use C++.", True),
        ("C++", "we use C.", False),
        ("Straße", "İİİ STRASSE", True),
        ("Москва", "в МОСКВА.", True),
        ("東京", "本社は東京にある", True),
        ("Sony", "これはSonyです", True),
        ("St. Ives", "near St Ives", True),
    ],
)
def test_entries_are_whole_words_in_any_case(found, entry, text, matches):
    assert found(f"it: {{lexicon: ['{entry}']}}", text) == ([{"it": entry}] if matches else [])


def test_synonyms_give_the_entry_and_yaml_changes_no_text(found):
    ontology = "land: {lexicon: [[Norway, No, NOR], [Ontario, on]]}\ncode: {lexicon: [007, 1e3, null]}"
    assert found(ontology, "Land: No\nCode: 007") == [{"land": "Norway", "code": "007"}]


def test_entries_that_differ_only_in_their_marks(found):
    assert found("uses: {lexicon: [C, C++, C#, .NET], count: 0..*}", "Uses: c++, C, c#, .net") == [
        {"uses": ["C++", "C", "C#", ".NET"]}
    ]


def test_a_denied_entry_is_not_taken(found):
    assert found("extras: {lexicon: [rack, lock], count: 0..*}", "Has a rack but no lock.") == [{"extras": ["rack"]}]


@pytest.mark.parametrize("text", ["Salary £30,000-35,000", "£30k to £35k", "Up to £35,000, minimum £30,000"])
def test_the_two_ends_of_a_range(found, text):
    [record] = found(
        "min_salary: {frame: money, keywords: [minimum]}\nmax_salary: {frame: money, keywords: [up to]}", text
    )
    assert (record["min_salary"], record["max_salary"]) == (30000, 35000)


def test_a_range_of_its_own_goes_to_the_first_two_dates(found):
    assert found("born: date\ndied: date", "Ann Lee (2 April 1941 – 18 May 2024)") == [
        {"born": "1941-04-02", "died": "2024-05-18"}
    ]


def test_a_caption_under_its_figure(found):
    tiles = "<div><div>72 m²</div><div>Area</div></div><div><div>2</div><div>Bedrooms</div></div>"
    assert found("area: quantity\nbedrooms: integer", tiles) == [{"area": 72, "area_unit": "m²", "bedrooms": 2}]


def test_a_keyword_is_no_part_of_a_name(found):
    assert found("owner: {frame: person, keywords: [ring]}\nphone: phone", "Ring Tina Marsh: +1 503 555 0123") == [
        {"owner": "Tina Marsh", "phone": "+15035550123"}
    ]


def test_a_lexicon_is_open(found):
    assert found("brand: {lexicon: [Trek], keywords: [make]}", "Make: Zephyrine") == [{"brand": "Zephyrine"}]


SIZE = r"""size: {frame: integer, values: [{pattern: '{integer}', followed_by: '\s*cm\b', except: '^[1-3]\d$'}, {pattern: '{integer}', preceded_by: 'frame\s*'}]}"""


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("21 gears, 56 cm", 56),
        ("a 25 cm pump and 54cm", 54),
        ("3 owners, frame 58", 58),
        ("Size: 60", 60),
        ("30 cm", None),
    ],
)
def test_contexts_and_exceptions(found, text, size):
    assert found(SIZE, text) == ([{"size": size}] if size else [])


def test_a_reference_brings_its_exception(found):
    header = r"frames: {code: {pattern: '[A-Z]\d', except: '^X'}}"
    ontology = r"route: {pattern: '{code}-{code}', count: 0..*}"
    assert found(ontology, "A1-B2, A1-X2, C3-D4", header=header) == [{"route": ["A1-B2", "C3-D4"]}]


def test_flags_stay_inside_their_own_pattern(found):
    header = "frames: {word: {pattern: '(?i)ab c'}}"
    assert found("it: {pattern: '(?x) {word} - Z', count: 0..*}", "AB C-Z, ab c-z", header=header) == [
        {"it": ["AB C-Z"]}
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Retail $900, asking $500.",
        "Asking $500, retail $900.",
        "$500 obo. New price $900.",
        "Retail: $900\n$500",
        "<s>$900</s> $500",
    ],
)
def test_keywords_and_unless_words_pick_the_value(found, text):
    [record] = found("price: {frame: money, keywords: [asking, obo], unless: [retail, new price]}", text)
    assert record["price"] == 500


def test_an_unless_word_does_not_remove_the_only_source_of_a_required_value(found):
    [record] = found(
        "item: {count: 1}\nprice: {frame: money, count: 1, unless: [retail]}", "Item: a\nRetail $900", warnings=True
    )
    assert record["price"] == 900
    assert "unless" in record["_warnings"][0]["cause"]


@pytest.mark.parametrize(
    "text", ["3 beds 2 baths", "Beds 3 Baths 2", "2 baths, 3 beds", "Baths: 2 Beds: 3", "three beds and two baths"]
)
def test_a_keyword_belongs_to_one_value(found, text):
    assert found("baths: integer\nbeds: integer", text) == [{"baths": 2, "beds": 3}]


def test_properties_that_share_a_frame(found):
    ontology = "rent: money\ndeposit: money"
    assert found(ontology, "Deposit $1,800, and $900 a month")[0] == {
        "rent": 900,
        "rent_unit": "$",
        "deposit": 1800,
        "deposit_unit": "$",
    }
    assert found(ontology, "Only $900 a month") == [{"rent": 900, "rent_unit": "$"}]


def test_a_needed_keyword(found):
    ontology = "total: {frame: money, needs_keyword: true}"
    assert found(ontology, "Sum due $48.00") == []
    assert found(ontology, "Total $48.00")[0]["total"] == Decimal("48.00")


def test_a_longer_match_displaces_one_inside_it(found):
    assert found("built: year\nsold: date", "Sold on 3 May 2019. It dates from 1998.") == [
        {"built": 1998, "sold": "2019-05-03"}
    ]


@pytest.mark.parametrize("text", ["Colour: dark red", "The colour is dark red, and it shines.", "Colour - dark red", "<b>Colour</b> dark red", "<span class=item-colour>dark red</span>"])  # fmt: skip
def test_a_property_without_a_frame_takes_what_its_label_points_to(found, text):
    assert found("colour:", text) == [{"colour": "dark red"}]


@pytest.mark.parametrize("text", ["Extras: rack, bell and mud guards", "Extras:\n- rack\n- bell\n- mud guards", "<h3>Extras</h3><ul><li>rack<li>bell<li>mud guards</ul><p>Thanks"])  # fmt: skip
def test_many_values_under_one_label(found, text):
    assert found("extras: {lexicon: [rack], count: 0..*}", text) == [{"extras": ["rack", "bell", "mud guards"]}]


@pytest.mark.parametrize("text", ["It isn't furnished.", "<ul><li>Unfurnished<li>Quiet</ul>", "Furnished: no"])
def test_a_denied_boolean(found, text):
    assert found("furnished: boolean", text) == [{"furnished": False}]


def test_booleans_in_prose(found):
    assert found("garage: boolean\npets: boolean", "It has a garage. No pets, sorry.") == [
        {"garage": True, "pets": False}
    ]


def test_a_close_rival_is_reported(found):
    [record] = found("item: {count: 1}\nprice: money", "Item: a\nIt is $5 or $6.", warnings=True)
    assert (record["price"], record["_warnings"][0]["text"]) == (5, "$6")


def test_a_pattern_that_backtracks_without_end_is_stopped_and_named(tmp_path):
    (tmp_path / "slow.yaml").write_text("classes:\n  A:\n    properties:\n      it: {pattern: '(?:a|aa)+(?<=b)c'}\n")
    sources = [ontobase.Content("a" * 80 + "c", "bad.txt"), ontobase.Content("It: fine", "good.txt")]
    with pytest.warns(ontobase.SourceWarning, match=r"bad.txt: the pattern '\(\?:a\|aa\).*slow.yaml:4"):
        records = ontobase.extract(tmp_path / "slow.yaml", sources)
    assert [record["it"] for record in records] == ["fine"]
    assert records.report.failures[0].cause == ontobase.Cause.PATTERN_TIMEOUT


def vowel_runs(line):
    return [(match.start(), match.end(), len(match[0])) for match in re.finditer("[aeiou]{3,}", line)]


def test_a_recognizer_in_python():
    ontology = ontobase.parse_ontology("classes: {A: {properties: {run: vowels}}}", recognizers={"vowels": vowel_runs})
    [record] = ontobase.extract(ontology, text="a long\nqueue", evidence=True)
    assert (record["run"], record.evidence["run"][0].text, record.evidence["run"][0].rule) == (4, "ueue", "vowels")


def test_a_recognizer_from_an_entry_point_is_not_imported_by_loading(tmp_path, monkeypatch):
    (tmp_path / "shouting_frames.py").write_text(
        "open(__file__ + '.imported', 'w').close()\ndef find(line): return [(0, len(line), line.lower())] if line.isupper() else []\n"
    )
    info = tmp_path / "shouting-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: shouting\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[ontobase.frames]\nshout = shouting_frames:find\n")
    monkeypatch.syspath_prepend(tmp_path)
    ontology = ontobase.parse_ontology("classes: {A: {properties: {cry: shout}}}")
    assert not (tmp_path / "shouting_frames.py.imported").exists()
    assert ontobase.extract(ontology, text="quiet\nHELP")[0]["cry"] == "help"


ALPHABET = "aAbkKsſiIİıß1٣ ,.-?éÉяЯ€中\xa0\u212a"
ATOMS = [*map(re.escape, ALPHABET), ".", r"\d", r"\D", r"\w", r"\W", r"\s", r"\S", r"\pL", r"\p{Lu}", "[a-k]", "[^a]", r"[\d,]", "[а-я]", r"\xa0"]  # fmt: skip
PATTERNS = st.recursive(
    st.sampled_from([*ATOMS, r"\b", "^", "$"]),
    lambda inner: st.one_of(
        st.lists(inner, min_size=2, max_size=3).map("".join),
        st.tuples(inner, inner).map("|".join),
        st.tuples(st.sampled_from(["(?:", "(", "(?i:", "(?>", "(?=", "(?!", "(?<=", "(?<!", "(?-ix:"]), inner, st.sampled_from([")", ")", ")?", ")+", ")*?", "){2}", "){1,9}", ")++"])).map("".join),
    ),
    max_leaves=6,
)  # fmt: skip


@given(
    st.lists(PATTERNS, min_size=8, max_size=8),
    st.lists(st.text(ALPHABET, min_size=1, max_size=6), min_size=20, max_size=20),
)
def test_the_prefilter_never_hides_a_match(patterns, lines):
    lines += list(ALPHABET)
    possible = prefilter.Prefilter(patterns).possible
    for index, pattern in enumerate(patterns):
        assert [line for line in lines if regex.search(pattern, line) and index not in possible(line)] == [], pattern


@pytest.mark.parametrize("name", ontobase.bundled_ontologies())
def test_the_prefilter_filters_and_changes_no_result(name, monkeypatch):
    ontology = ontobase.load_ontology(name)
    text = ontology.examples[-1].text + "\nЦена ٣٤ €, 5 марта 2020 года. 東京 2020年3月5日\nnothing here"
    answers = {}
    original = prefilter.Prefilter.possible
    monkeypatch.setattr(
        prefilter.Prefilter, "possible", lambda self, line: answers.setdefault(line, original(self, line))
    )
    filtered = ontobase.extract(ontology, text=text)
    assert answers and not answers.get("nothing here")
    monkeypatch.setattr(prefilter, "_outline", lambda pattern: "")
    assert ontobase.extract(ontology, text=text) == filtered != []


@pytest.mark.parametrize("remembered", [0, 1000])
def test_lines_that_earlier_documents_had_are_read_as_if_new(remembered, monkeypatch):
    monkeypatch.setattr("ontobase.recognize.patterns._MOST_REMEMBERED", remembered)
    shared = "Call 415-555-0134.\nAsking $5,400."
    texts = [f"2009 Chevy Malibu\n{shared}", f"{shared}\n2012 Honda Civic", f"1998 Ford Escort\nKBB value:\n{shared}"]
    pages = [ontobase.Content(text, f"{number}.txt") for number, text in enumerate(texts)]
    alone = [record for page in pages for record in ontobase.extract("car-ad", page, evidence=True)]
    assert len(alone) == len(pages)
    assert ontobase.extract("car-ad", *pages, evidence=True, jobs=0) == alone
