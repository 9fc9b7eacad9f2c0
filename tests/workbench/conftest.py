import pytest
from scanning import drawn

import ontobase

ADS = {
    "civic.txt": "2016 Honda Civic, silver, automatic, 74,200 miles. Asking $11,500.",
    "dealer.html": "<h1>Used cars</h1><p>2016 Honda Civic, silver, automatic, 74,200 miles, $11,750<p>2013 Ford Focus, blue, $6,000<p>1999 Saab <b>&lt;b&gt;</b> $900",
}


@pytest.fixture
def cars(tmp_path):
    """A knowledge base of five cars, one of them on a page and two of them the same."""
    (folder := tmp_path / "ads").mkdir()
    for name, text in ADS.items():
        (folder / name).write_text(text)
    (folder / "flyer.pdf").write_bytes(drawn([(72, 100, "*2014 Mazda Miata"), (72, 130, "Price: $7,900")]))
    ontobase.extract("car-ad", folder, db=tmp_path / "cars.db")
    return tmp_path / "cars.db"
