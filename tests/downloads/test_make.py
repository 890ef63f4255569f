"""`make` on a machine that the lock cannot serve. pip reads a folder, so no network is needed."""

import platform
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[2]
NO_WHEEL = f"onnxruntime 9.0, .* has no wheel for Python {platform.python_version()}"


@pytest.mark.parametrize(
    ("wheels", "message"),
    [
        (["pip-9.0-py3-none-any", "onnxruntime-9.0-cp27-cp27m-win32"], NO_WHEEL),
        ([], "Connect and try again"),
    ],
)
def test_make_names_the_cause_and_installs_nothing(tmp_path, monkeypatch, wheels, message):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    (tmp_path / "tests").mkdir()
    for name in ("Makefile", "pyproject.toml", "tests/check_python.py"):
        shutil.copy(REPOSITORY / name, tmp_path / name)
    (tmp_path / "requirements.lock").write_bytes(b"onnxruntime==9.0\npip==9.0\n")
    for wheel in wheels:
        name = wheel.partition("-")[0]
        with zipfile.ZipFile(tmp_path / f"{wheel}.whl", "w") as archive:
            archive.writestr(f"{name}-9.0.dist-info/METADATA", f"Name: {name}\nVersion: 9.0\n")
            archive.writestr(f"{name}-9.0.dist-info/WHEEL", "Wheel-Version: 1.0\n")

    command = ["make", f"PYTHON={sys.executable}"]
    made = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert made.returncode and re.search(message, made.stderr)
    assert not (tmp_path / ".venv").exists()
