"""Note 2, from top to bottom: descent, regression, and noisy updates. Draws into figures/."""

import random
import sys
from itertools import islice
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import gdlite
from gdlite.formulas import descend
from gdlite.render.figure import Figure, Mark, between

folder = Path("figures")
folder.mkdir(exist_ok=True)

print("1. To make g(x) smaller, move against its derivative.\n")
gentle = gdlite.minimize("(x - 1)^2", start=3, rate=0.1, steps=4)
print(gentle)
gentle.figures["curve"].save(folder / "6-small-rate.svg")
wild = gdlite.minimize("(x - 1)^2", start=3, rate=1.1, steps=5)
wild.figures["curve"].save(folder / "6-large-rate.svg")
print(f"\nAt the rate 1.1 instead, it {wild.verdict}.")

print("\n2. The same on E fits a line to advertising data (which is invented).")
ads = gdlite.example()
line = gdlite.fit(ads, cost="E")
print(f"A cost of 200 brings about {line.predict(200)[0]:.0f} clicks.")

print("\n3. A parabola fits better, but a high degree only memorises the rows.\n")
degrees = gdlite.compare(ads, cost="E", degree=[1, 2, 14])
print(degrees)
degrees.figures["data"].save(folder / "7-overfitting.svg")

print("\n4. More features need no new formula. Here are 100 invented advertisements.")
chance = random.Random(0)
X = [[chance.randint(20, 280), chance.randint(4, 12), chance.randint(2, 8)] for _ in range(100)]
y = [round(100 + 1.5 * c + 8 * w + 12 * h + 40 * (chance.random() - 0.5)) for c, w, h in X]
theta = gdlite.fit(X, y, cost="E").theta
print("clicks = {:.0f} + {:.2f} cost + {:.1f} width + {:.1f} height".format(*theta))

print("\n5. On a curve with two valleys, the start decides where descent ends.")
runs = [gdlite.minimize("x^4 - 3x^2 + x", start=x, rate=0.02, steps=60) for x in (2, -2)]
for run in runs:
    print(f"From {run.trace[0].theta[0]} it ends at {run.theta[0]:.2f}.")
paths = [
    Mark("path", [(float(x), float(g)) for (x,), g, _ in run.trace], f"from {start}", colour)
    for run, start, colour in zip(runs, (2, -2), (1, 2))
]
curve = Mark("line", [(x, x**4 - 3 * x**2 + x) for x in between(-2.1, 2.05)], "g(x)")
Figure("Two valleys", "x", "g", [curve, *paths]).save(folder / "8-two-valleys.svg")


def noisy_slope(x):
    return [4 * x[0] ** 3 - 6 * x[0] + 1 + 30 * (chance.random() - 0.5)]


ends = [next(islice(descend(noisy_slope, [2], 0.02), 1000, None))[0] for _ in range(20)]
print(f"With noise in the gradient, {sum(x < 0 for x in ends)} of 20 runs from 2 end in the")
print("deeper valley. (The regression cost has only one valley, so it needs no such luck.)")

print("\n6. An update may look at one row, or at a set of rows K, in place of all of them.\n")
K = [61, 53, 59, 16, 30, 21, 85, 31, 51, 10]
print(gdlite.trace(X, y, cost="E", method="minibatch", order=K, rate="1e-6"), end="\n\n")
methods = gdlite.compare(ads, cost="E", method=["batch", "stochastic", "minibatch"], batch_size=4)
print(methods)
methods.figures["paths"].save(folder / "9-three-descents.svg")
