"""Uses the corners of the trimmed library, and says what it found."""

import importlib
import pkgutil
import random

import numpy as np

import detcore
from detcore.live.controls import Button, Form

TITLE = "Library"
OTHERS = "decimal defusedxml.ElementTree fractions imagesize numpy.testing ruamel.yaml statistics"


class Controls(Form):
    run = Button("Run", reloads=True)


def workout():
    values = np.random.default_rng(7).normal(size=8)
    results = [
        np.linalg.solve(np.eye(8) * 2, values),
        np.fft.ifft(np.fft.fft(values)).real,
        np.polynomial.Polynomial(values)(0.5),
        np.ma.masked_less(values, 0).mean(),
        np.median(values),
    ]
    return f"{sum(np.sum(result) for result in results):.9f} {'ไทย'.encode('cp874').hex()}"


async def load(host):
    names = []
    if host.controls.run:
        names = [found.name for found in pkgutil.walk_packages(detcore.__path__, "detcore.")]
        names = [name for name in names if name != "detcore.__main__"] + OTHERS.split()
    for name in names:
        importlib.import_module(name)
    yield {"imported": " ".join(names), "workout": workout(), "chance": random.random()}


def view(controls, found):
    return "".join(f'<output name="{name}">{value}</output>' for name, value in found.items())
