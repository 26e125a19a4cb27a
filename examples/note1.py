"""Note 1, from top to bottom: the cost J, its slope, and the update. Draws into figures/."""

import sys
from fractions import Fraction
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import gdlite
from gdlite.fitting.landscape import Landscape
from gdlite.formulas import J, gradient_J, h, line_step
from gdlite.render.figure import INK, Figure, Mark, spanning

folder = Path("figures")
folder.mkdir(exist_ok=True)

print("Three points, and the lines h(x) = theta1 * x through the origin. Which is best?")
x, y = [1, 2, 3], [1, 2, 3]
X = [[x_i] for x_i in x]
candidates = [Fraction(k, 2) for k in range(5)]
lines = [
    Mark("line", [(0, 0), (3, float(h([t], [3])))], f"θ₁ = {t}", colour)
    for colour, t in enumerate(candidates)
]
points = Mark("spot", list(zip(x, y)), "data", INK)
Figure("Five candidate lines", "x", "y", [*lines, points]).save(folder / "1-candidates.svg")

print("\nThe cost J measures each line, and its slope says which way is down.")
print("theta1     J  slope")
for t in candidates:
    print(f"{t!s:>6} {J([t], X, y)!s:>5} {gradient_J([t], X, y)[0]!s:>6}")

land = Landscape(gdlite.fit(x, y, intercept=False, method="normal"), [[0], [2]])
marked = Mark("spot", [land.place([float(t)]) for t in candidates], "the candidates", 1)
land.figure([marked]).save(folder / "2-parabola.svg")
land.tangents([2]).save(folder / "3-tangents.svg")

print("\nWith an intercept too, J is a bowl. These house sizes and prices are invented.")
size = [100, 150, 220, 280, 330, 400, 460, 520]
price = [221, 249, 238, 266, 255, 281, 270, 298]
gdlite.fit(size, price).figures["bowl"].save(folder / "4-bowl.svg")

print("The nearer a point is to the centre of the contours, the better its line:")
guesses = [(800, -1.5), (360, 0), (220, 0.13)]
lines, spots = [], []
for colour, theta in enumerate(guesses):
    print(f"theta = {theta}: J = {J(theta, [[1, s] for s in size], price):.0f}")
    ends = [(s, h(theta, [1, s])) for s in (0, 550)]
    lines.append(Mark("line", ends, f"θ = {theta}", colour))
    spots.append(Mark("spot", [theta], f"θ = {theta}", colour))
houses = Mark("dots", list(zip(size, price)), "invented houses", INK)
figure = Figure("Three guesses", "size", "price", [houses, *lines], y_axis=spanning([0, 800]))
figure.save(folder / "5-lines.svg")
land = Landscape(gdlite.fit(size, price, method="normal"), guesses)
land.figure(spots).save(folder / "5-contours.svg")

print("\nDescent moves both parameters at once. One update from (0, 0), on the three points:")
alpha = Fraction(1, 10)
theta0, theta1 = line_step(Fraction(0), Fraction(0), x, y, alpha)
print(f"at once:          theta0 = {theta0}, theta1 = {theta1}")
_, theta1 = line_step(theta0, Fraction(0), x, y, alpha)
print(f"one by one (no!): theta0 = {theta0}, theta1 = {theta1}\n")
print(gdlite.trace(x, y, rate=alpha))
