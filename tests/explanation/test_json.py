"""`explain --format jsonl`."""

import json

AD = b"<ul><li>2012 Honda Civic, <s>$9,000</s> $8,300.50<li>2009 Ford Focus, $4,100<li>2015 Toyota Yaris, $7,000</ul>"


def test_the_lines_hold_the_records_of_extract_and_every_candidate_with_its_place(command):
    source, layout, *rest = map(
        json.loads, command("explain", "car-ad", "-", "--format", "jsonl", stdin=AD).out.splitlines()
    )
    extracted = command("extract", "car-ad", "-", "--evidence", stdin=AD).out.splitlines()
    assert (source["kind"], layout["chosen"]) == ("source", "a list of 3")
    assert [one["record"] for one in rest if one["kind"] == "region"] == [json.loads(line) for line in extracted]
    candidates = [one for one in rest if one["kind"] == "candidate"]
    assert all(source["text"][one["start"] : one["end"]] == one["text"] for one in candidates)
    new, old = (one for one in candidates if (one["region"], one["property"]) == (0, "price"))
    assert (new["value"], new["taken"], new["reason"]) == ({"value": 8300.5, "unit": "USD"}, True, None)
    assert (old["taken"], old["clues"]["struck through"] < 0) == (False, True)
