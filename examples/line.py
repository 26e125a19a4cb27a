"""Fit a line with formulas.py alone. Run it here, or copy it beside that file or its folder."""

import sys
from pathlib import Path

sys.path += [str(folder / "gdlite") for folder in list(Path(__file__).resolve().parents)[:2]]

from formulas import J, gradient_J, h, step

X = [[1, 1], [1, 2], [1, 3], [1, 4]]  # each row is x₀ = 1, then x
y = [3, 5, 7, 9]

theta = [0, 0]
for _ in range(2000):
    theta = step(theta, 0.1, gradient_J(theta, X, y))

print(f"h(x) = {theta[0]:.3f} + {theta[1]:.3f}x, with J = {J(theta, X, y):.6f}")
print(f"h(10) = {h(theta, [1, 10]):.3f}")
