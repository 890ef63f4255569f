"""Which modules the browser's Python has."""

import re
import sys
from collections.abc import Collection

# The top-level names of the wheels in browser-wheels.lock.
PACKAGES = ("defusedxml", "imagesize", "msgspec", "numpy", "ruamel")

# What cannot work in a worker, or serves only those who build and test the packages.
LEFT_OUT = re.compile(
    r"""
      ^(_pyrepl|dbm|multiprocessing|wsgiref|xmlrpc)/
    | ^(ftplib|imaplib|mailbox|pdb|poplib|smtplib|socketserver|http/(server|cookiejar))\.py$
    | ^(bdb|cProfile|doctest|modulefinder|optparse|pickletools|profile|pstats|trace|wave)\.py$
    | ^encodings/(big5|cp9[345]\d|euc_|gb|hz|iso2022|johab|mac_|shift_jis)
    | ^numpy/(f2py|_pyinstaller|_core/(include|lib)|random/(_examples|lib))/
    | ^numpy/(.*/)?(tests/|conftest\.py|\w+_tests\.cpython|lapack_lite\.)
    | \.(pyi|pxd|typed|md)$ | \.dist-info/
    """,
    re.VERBOSE,
)
# Pyodide itself comes without these, or has them but cannot start a process.
_NOT_IN_PYODIDE = {
    *("curses", "ensurepip", "fcntl", "grp", "idlelib", "pwd", "resource", "subprocess", "syslog"),
    *("termios", "tkinter", "turtle", "venv", "winreg", "winsound"),
}


def is_in_browser(module: str, build_only: Collection[str]) -> bool:
    """`build_only` names parts of `detcore`.

    >>> is_in_browser("statistics", []), is_in_browser("PIL.Image", [])
    (True, False)
    """
    top, *below = module.split(".")
    if top == "detcore":
        if below[:1] == ["press"]:
            return below[1:2] in ([], ["live"], ["__init__"])
        return {".".join(below[:1]), ".".join(below[:2])}.isdisjoint((*build_only, "book_sources"))
    path = module.replace(".", "/")
    is_left_out = LEFT_OUT.search(f"{path}/") or LEFT_OUT.search(f"{path}.py")
    return top in {*PACKAGES, *sys.stdlib_module_names} - _NOT_IN_PYODIDE and not is_left_out
