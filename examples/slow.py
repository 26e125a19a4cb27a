"""Right formulas, and yet a poor θ. To see why, run: gdlite check examples/slow.py"""

sizes = [50, 80, 120, 150, 200]  # invented data
prices = [160, 220, 290, 370, 450]
w = b = 0
rate = 0.00005
for _ in range(1000):
    errors = [w * x + b - y for x, y in zip(sizes, prices)]
    w -= rate * sum(error * x for error, x in zip(errors, sizes)) / len(sizes)
    b -= rate * sum(errors) / len(sizes)
print(w, b)
