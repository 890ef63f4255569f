"""Stop `make`, before it installs anything, on a Python or machine that the lock cannot serve.

Of the locked packages, ONNX Runtime has the fewest wheels, and no source to build from.
"""

import platform
import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path


def main(lock):
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs on whatever Python was given)
        sys.exit("Python 3.11 or later is needed: make PYTHON=...")
    pins = dict(re.findall(r"^(\S+)==(\S+)", lock.read_text(encoding="utf-8"), re.MULTILINE))
    # Not in .venv, which would keep this Python even when `make` is next given another.
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True, symlinks=True)

        def look_for(name):
            pip = [f"{folder}/bin/python", "-m", "pip", "download", "--disable-pip-version-check"]
            wheel = ["--no-deps", "--only-binary=:all:", f"{name}=={pins[name]}", "-d", folder]
            return subprocess.run([*pip, *wheel], capture_output=True, text=True, check=False)

        if look_for("onnxruntime").returncode == 0:
            return
        # pip's own wheel suits every machine, so if that fails too, the index is out of reach.
        control = look_for("pip")
    if control.returncode:
        sys.exit(f"{control.stderr}The packages could not be fetched. Connect and try again.")
    sys.exit(
        f"onnxruntime {pins['onnxruntime']}, which {lock} pins, has no wheel for Python "
        f"{platform.python_version()} on {platform.platform()}. Nothing was installed.\n"
        "If this Python is very new, give an older one: make PYTHON=python3.11\n"
        "If this machine is old, run `pip install .` in a virtual environment, so that pip may "
        "choose an older onnxruntime, and then `detcore build`."
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
