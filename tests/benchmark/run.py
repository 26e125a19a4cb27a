"""Time gdlite against its peers, and then each of its features.

    python tests/benchmark/run.py [peers] [overhead] [features] [marking] [growth] [--seed N]

The tables are invented, from the seed. Peers that are not installed are skipped.
"""

import argparse
import importlib.util
import json
import math
import os
import platform
import random
import subprocess
import sys
import tempfile
import time
from collections import deque
from functools import partial
from itertools import islice
from pathlib import Path

import peers

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT))

import gdlite  # noqa: E402
from gdlite import formulas, training  # noqa: E402

STUDENT = """
def gradient_descent(X, y, theta, alpha, iters):
    for _ in range(iters):
        for j in range(len(theta)):
            errors = [sum(t * v for t, v in zip(theta, x)) - target for x, target in zip(X, y)]
            theta[j] -= alpha * sum(error * x[j] for error, x in zip(errors, X)) / len(y)
    return theta
"""


def table(m, n):
    weights = [random.uniform(-3, 3) for _ in range(n)]
    x = [[round(random.gauss(0, 1), 5) for _ in range(n)] for _ in range(m)]
    return x, [round(4 + peers.dot(weights, row) + random.gauss(0, 1), 5) for row in x]


def saved(m, n):
    x, y = table(m, n)
    lines = [[*(f"x{j}" for j in range(n)), "y"], *([*row, target] for row, target in zip(x, y))]
    path = Path(f"table-{m}-{n}.csv").resolve()
    path.write_text("\n".join(",".join(map(str, line)) for line in lines))
    return str(path)


def timed(work):
    """The best time of up to 7 runs, as many as start within 3 seconds, and the result."""
    times = []
    while len(times) < 7 and sum(times) < 3:
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return min(times), result


def process(*arguments, **settings):
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    command = [sys.executable, "-X", "utf8", *arguments]
    run = subprocess.run(command, env=environment, capture_output=True, **settings)
    assert run.returncode in (0, 1) and not run.stderr, run.stderr  # 1 is a wrong answer
    return run.stdout


def race(work, against, target, ours, theirs, tolerance=1e-7):
    module = {"NumPy": "numpy", "river": "river", "scikit-learn": "sklearn"}.get(against.split()[0])
    if module and not importlib.util.find_spec(module):
        print(f"| {work} | {against} | | | not installed | {target} |")
        return
    (our_time, our_result), (their_time, their_result) = timed(ours), timed(theirs)
    assert math.dist(our_result, their_result) < tolerance, (work, our_result, their_result)
    times = f"{our_time * 1000:,.1f} | {their_time * 1000:,.1f}"
    ratio = float(f"{their_time / our_time:.3g}")
    print(f"| {work} | {against} | {times} | {ratio:,g}× | {target} |", flush=True)


def fitted(x, y, **options):
    """A fit has its θ, status and cost when it is made, so all three are timed."""
    return lambda: gdlite.fit(x, y, **options).theta


def against_peers():
    print("| Work | Against | gdlite, ms | Peer, ms | Ratio | Target |\n|---|---|--:|--:|--:|--:|")
    for m, n, steps, target in [
        (1000, 1, 1000, ""),
        (1000, 5, 1500, ""),
        (1000, 30, 1000, ""),
        (10_000, 1, 1000, "2×"),
        (10_000, 3, 1000, "2×"),
        (10_000, 6, 1000, "2×"),
        (10_000, 30, 1000, ""),
        (100_000, 3, 1000, "2×"),
    ]:
        x, y = table(m, n)
        work, ours = f"Batch, {m:,} × {n}, {steps:,} steps", fitted(x, y, rate=0.002, steps=steps)
        if m * n <= 30_000:
            race(work, "baseline", "100×", ours, partial(peers.baseline, x, y, 0.002, steps, m))
        race(work, "NumPy loop", target, ours, partial(peers.numpy_loop, x, y, 0.002, steps))
    for m, n, epochs in [(100, 1, 200), (10_000, 3, 10), (5000, 10, 5), (100_000, 3, 1)]:
        x, y = table(m, n)
        size, recipe = f"{m:,} × {n}, epochs: {epochs}", {"rate": 0.002, "epochs": epochs}
        work = f"Stochastic, {size}"
        ours = fitted(x, y, method="stochastic", order="listed", **recipe)
        race(work, "baseline", "3×", ours, partial(peers.baseline, x, y, size=1, **recipe))
        race(work, "river", "2×", ours, partial(peers.river_stochastic, x, y, **recipe))
        if m == 10_000:
            race(work, "scikit-learn", "", ours, partial(peers.sklearn_stochastic, x, y, **recipe))
        ours = fitted(x, y, method="minibatch", batch_size=25, order="listed", **recipe)
        theirs = partial(peers.baseline, x, y, size=25, **recipe)
        race(f"Mini-batches of 25, {size}", "baseline", "2×", ours, theirs)
    for m, target in [(60, "10×"), (100_000, "2×")]:
        path = saved(m, 3)
        ours = partial(r_squared, "-m", "gdlite", "fit", path, "--json")
        theirs = partial(r_squared, "-c", peers.SKLEARN_SCRIPT, path)
        race(f"Whole process, {m:,} × 3", "scikit-learn script", target, ours, theirs, 0.01)


def bare_formulas(X, y, epochs, size, with_costs):
    """Formula (11) or (12) on prepared rows, shuffled for each epoch as fit and train do."""
    theta = [0.0] * len(X[0])
    for order in islice(training.shuffled_orders(len(y), 0), epochs):
        if size == 1:
            descent = formulas.stochastic_descent(theta, X, y, 0.002, order)
        else:
            sets = training.batches(order, size)
            descent = formulas.minibatch_descent(theta, X, y, 0.002 / size, sets)
        theta = deque(descent, maxlen=1)[0]
        if with_costs:
            formulas.J(theta, X, y)
    return theta


def overhead():
    """The time of fit and of train over that of the bare formulas; for train, with J each epoch."""
    print("| Table | Epochs | Batch size | `fit` | `train` |\n|--:|--:|--:|--:|--:|")
    for m, n, epochs in [(1000, 3, 10), (10_000, 3, 10), (5000, 10, 10), (1000, 3, 40)]:
        x, y = table(m, n)
        X = training.standardise(x)[0]
        for size in (1, 25):
            method = "stochastic" if size == 1 else "minibatch"
            settings = {"method": method, "batch_size": size, "rate": 0.002, "scale": "standard"}
            fit_time, theta = timed(fitted(x, y, epochs=epochs, **settings))
            train_time, (same, costs) = timed(partial(training.train, x, y, 0.002, size, epochs))
            assert len(costs) < epochs or math.dist(theta, same) < 1e-7
            bare = timed(partial(bare_formulas, X, y, epochs, size, False))[0]
            with_costs = timed(partial(bare_formulas, X, y, len(costs), size, True))[0]
            ratios = f"{fit_time / bare:.2f} | {train_time / with_costs:.2f}"
            print(f"| {m:,} × {n} | {epochs} | {size} | {ratios} |", flush=True)


def r_squared(*arguments):
    return [json.loads(process(*arguments))["r_squared"]]


def features():
    Path("student.py").write_text(STUDENT)
    print("| Command | Table | Process, ms | Library, ms |\n|---|---|--:|--:|")
    for command, size, options in [
        ("fit", (20, 1), {}),
        ("fit", (100_000, 3), {}),
        ("fit", (100_000, 3), {"method": "stochastic"}),
        ("fit", (2000, 200), {}),
        ("fit", (10_000, 1), {"degree": 20}),
        ("fit", (50_000, 1), {"report": "report.html"}),
        ("fit", (1000, 5), {"method": "normal", "exact": True}),
        ("compare", (20, 1), {"degree": "1,2,9", "report": "report.html"}),
        ("compare", (50_000, 1), {"degree": "1,2,9"}),
        ("compare", (50_000, 1), {"method": "batch,stochastic,minibatch"}),
        ("trace", (4, 1), {"rate": "0.1", "steps": 2}),
        ("trace", (4, 1), {"rate": "0.01", "method": "stochastic", "epochs": 1}),
        ("trace", (100, 2), {"rate": "0.01", "steps": 10_000}),
        ("trace", (4, 1), {"rate": "exact", "steps": 2, "derive": True}),
        ("trace", (4, 1), {"rate": "0.1", "find": "start", "reach": "1,2"}),
        ("minimize", "x^4-3x^2+x", {"start": 2, "rate": "0.02", "steps": 3}),
        ("minimize", "x^2+y^4+xy", {"start": "1,1", "rate": "0.02", "steps": 10_000}),
        ("practice", None, {"count": 300, "seed": 1, "report": "report.html"}),
        ("practice", None, {"count": 10, "versions": 40, "seed": 1, "report": "report.html"}),
        ("check", str(ROOT / "gdlite/formulas.py"), {}),
        ("check", "student.py", {}),
        ("formulas", None, {"report": "report.html"}),
    ]:
        flags = [f"--{k}" + ("" if v is True else f"={v}") for k, v in options.items()]
        source = [saved(*size)] if isinstance(size, tuple) else [size] if size else []
        whole, _ = timed(partial(process, "-m", "gdlite", command, *source, *flags))
        given = [gdlite.read_table(*source)] if isinstance(size, tuple) else source
        alone, _ = timed(partial(in_library, command, given, **options))
        words = " ".join([command, *flags]).replace("=", " ")
        shape = "{:,} × {}".format(*size) if isinstance(size, tuple) else Path(size or "").name
        print(f"| `{words}` | {shape} | {whole * 1000:,.0f} | {alone * 1000:,.0f} |", flush=True)


def in_library(command, given, report=None, **options):
    result = getattr(gdlite, command.replace("formulas", "lesson"))(*given, **options)
    return result.save(report) if report else str(result)


def marking():
    """Whole processes: three updates worked and a wrong answer marked, against a fit."""
    print("| Rows × features | `trace`, ms | `fit`, ms | Ratio |\n|--:|--:|--:|--:|")
    for m, n in [(4, 1), (300, 1), (2000, 3), (50_000, 1), (100_000, 3), (1000, 40)]:
        path = saved(m, n)
        flags = ["--rate", "0.01", "--steps", "3", "--answer", ",".join(["0.12"] * (n + 1))]
        traced, _ = timed(partial(process, "-m", "gdlite", "trace", path, *flags))
        whole, _ = timed(partial(process, "-m", "gdlite", "fit", path))
        print(
            f"| {m:,} × {n} | {traced * 1000:,.0f} | {whole * 1000:,.0f} | {traced / whole:.2f}× |"
        )


def growth():
    """Whole processes under a 1 GiB cap on address space. This part needs Linux."""
    script = (
        "import resource, sys; resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))\n"
        "from gdlite.cli import main; assert main(sys.argv[1:]) == 0\n"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    print("| Rows × features | Method | Seconds | Peak MB |\n|--:|---|--:|--:|")
    for m in (30_000, 300_000, 1_000_000):
        path = saved(m, 5)
        for method in ("batch", "stochastic"):
            seconds, out = timed(partial(process, "-c", script, "fit", path, "--method", method))
            print(f"| {m:,} × 5 | {method} | {seconds:.2f} | {int(out.split()[-1]) // 1024} |")


if __name__ == "__main__":
    parts = {
        "peers": against_peers,
        "overhead": overhead,
        "features": features,
        "marking": marking,
        "growth": growth,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--seed", type=int, default=0)
    chosen = parser.parse_args()
    random.seed(chosen.seed)
    print(f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for part in chosen.parts:
            print()
            parts[part]()
        os.chdir(ROOT)
