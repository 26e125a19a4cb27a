"""Draw every figure of the lesson. It writes them as SVG files into a folder named figures."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import gdlite

folder = Path("figures")
folder.mkdir(exist_ok=True)
for name, figure in gdlite.lesson().figures.items():
    path = folder / f"{name}.svg"
    figure.save(path)
    print("Wrote", path)
