import pytest
from shop import ONTOLOGY


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    (tmp_path / "shop.yaml").write_text(ONTOLOGY)
    monkeypatch.chdir(tmp_path)
