"""Any value, written as RDF, is the same value to another library's parser."""

from datetime import UTC, datetime, timedelta

import pytest
import rdflib
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

NOTE = rdflib.URIRef("urn:ontobase:shop#extras")
SYNTAXES = {"turtle": "turtle", "ntriples": "nt", "nquads": "nquads", "trig": "trig", "jsonld": "json-ld"}
VALUES = st.one_of(
    st.text(st.characters(codec="utf-8"), min_size=1, max_size=20),
    st.text("\"'\\\n\r\t<>&@^. é", min_size=1, max_size=8),
    st.booleans(),
    st.integers(-(10**27), 10**27),
    st.decimals(-(10**12), 10**12, places=6),
    st.dates(),
    st.times(),
    st.datetimes(datetime(1000, 1, 1), timezones=st.sampled_from([None, UTC])),
    st.timedeltas(timedelta(0), timedelta(days=9999)),
)


@pytest.mark.parametrize("format", SYNTAXES)
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(values=st.lists(VALUES, min_size=1, max_size=6, unique=True))
def test_rdf_parses_back_equal(record, written, format, values):
    data = rdflib.Dataset().parse(data=written(format, record(extras=values)), format=SYNTAXES[format])
    read = [one.toPython() for _, predicate, one, _ in data.quads() if predicate == NOTE]
    assert {(type(one), one) for one in read} == {(type(one), one) for one in values}
