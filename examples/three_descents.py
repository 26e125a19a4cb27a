"""The three descents, from training.py. Run it here, or copy it beside a folder named gdlite."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))

from gdlite.training import train

# Invented: what eight advertisements cost, and the clicks that they brought.
x = [[30], [55], [80], [120], [150], [180], [210], [240]]  # one feature in each row
y = [270, 290, 335, 380, 440, 470, 530, 585]

# The descents differ only in the rows that each update sees: all, one, or a set K.
for name, batch_size in [("batch", None), ("stochastic", 1), ("mini-batch", 4)]:
    theta, costs = train(x, y, alpha=0.02, batch_size=batch_size)
    line = f"h(x) = {theta[0]:.1f} + {theta[1]:.3f}x"
    print(f"{name:>10}: {line}, with J = {costs[-1]:.2f} after {len(costs)} epochs")
