"""The scripts that fit the bundled tables still run against the pipeline."""

import subprocess
import sys
from pathlib import Path

import pytest

import ontobase

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("script", "printed"), [("fit_confidence", "CALIBRATION = Signs("), ("fit_default_weights", "Keep the present")]
)
def test_a_script_reports_on_each_domain(script, printed, tmp_path):
    names = ("car-ad", "meeting")
    for name in names:
        ontobase.extract(name, ROOT / "examples/documents" / name).write(tmp_path / f"{name}.jsonl")
    line = [sys.executable, ROOT / f"scripts/{script}.py", *(f"{name}={name}.jsonl" for name in names)]
    out = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert [row.split()[1] for row in out.splitlines() if row.startswith(names)] in (["1.000", "1.000"], ["1.000", "-"])
    assert printed in out
