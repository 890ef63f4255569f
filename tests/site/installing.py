"""Fixtures for a `detcore` that is installed from its wheel, with no checkout in reach."""

import shutil
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.site.copies import REPOSITORY, run

PIP = (sys.executable, "-m", "pip", "--disable-pip-version-check")


def build_wheel(source, folder):
    options = ("--no-deps", "--no-build-isolation", "--no-index", "--no-cache-dir")
    run(*PIP, "wheel", *options, "--wheel-dir", folder, source, cwd=folder)
    (wheel,) = folder.glob("*.whl")
    return wheel


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return build_wheel(REPOSITORY, tmp_path_factory.mktemp("wheel"))


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    """A new environment with the wheel in it. It borrows only the dependencies from ours."""
    folder = tmp_path_factory.mktemp("installed") / "ติดตั้ง ที่นี่"
    venv.create(folder, symlinks=sys.platform != "win32")
    paths = sysconfig.get_paths("venv", vars={"base": folder, "platbase": folder})
    python = shutil.which("python", path=paths["scripts"])
    run(*PIP, "--python", python, "install", "--no-deps", "--no-index", wheel, cwd=folder)
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"), "utf-8")
    return shutil.which("detcore", path=paths["scripts"]), Path(paths["purelib"], "detcore")
