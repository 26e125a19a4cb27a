"""Right code is never called wrong, and wrong code never right."""

import io
from importlib.util import find_spec
from textwrap import dedent

import pytest

import gdlite

RIGHT = {
    "globals and no arguments": """
        x, y = [1, 2, 3], [2, 4, 7]
        theta0 = theta1 = 0
        alpha = 0.1
        def step():
            global theta0, theta1
            errors = [theta0 + theta1 * u - v for u, v in zip(x, y)]
            theta0 -= alpha * sum(errors)
            theta1 -= alpha * sum(e * u for e, u in zip(errors, x))
    """,
    "a count written into the loop": """
        def descent(X, y, theta, alpha):
            for i in range(1, 1001):
                theta = theta - alpha * X.T @ (X @ theta - y) / len(y)
            return theta
    """,
    "the whole path returned": """
        def descent(X, y, theta, alpha, iters):
            path = [theta]
            for _ in range(iters):
                path.append(path[-1] - alpha * X.T @ (X @ path[-1] - y))
            return np.array(path)
    """,
    "a report every tenth of the way": """
        def descent(X, y, theta, alpha, iters):
            for i in range(iters):
                theta = theta - alpha * X.T @ (X @ theta - y)
                if i % (iters // 10) == 0:
                    print(i)
            return theta
    """,
    "a point drawn at random": """
        import random
        def sgd(points, w, b, lr, steps):
            for _ in range(steps):
                x, y = random.choice(points)
                error = w * x + b - y
                w, b = w - lr * error * x, b - lr * error
            return w, b
    """,
    "rows taken backwards": """
        def sgd(x, y, w, b, alpha, epochs):
            for _ in range(epochs):
                for i in range(len(x) - 1, -1, -1):
                    error = w * x[i] + b - y[i]
                    w, b = w - alpha * error * x[i], b - alpha * error
            return w, b
    """,
    "each row's share of J": """
        def sgd(X, y, theta, alpha, epochs):
            for _ in range(epochs):
                for i in np.random.permutation(len(y)):
                    theta = theta - alpha / len(y) * (X[i] @ theta - y[i]) * X[i]
            return theta
    """,
    "a class that trains as it is made": """
        class Line:
            def __init__(self, x, y, lr=0.01, epochs=50):
                self.w = self.b = 0.0
                for _ in range(epochs):
                    errors = [self.w * u + self.b - v for u, v in zip(x, y)]
                    self.w -= lr * sum(e * u for e, u in zip(errors, x))
                    self.b -= lr * sum(errors)
    """,
    "an import in an except branch": """
        try:
            from no_such_library import fsum
        except ImportError:
            from math import fsum
        def cost(x, y, w, b):
            return fsum((w * u + b - v) ** 2 for u, v in zip(x, y)) / 2
    """,
    "until it converges, from its own start": """
        def descent(x, y, alpha):
            w = b = 0
            while True:
                errors = [w * u + b - v for u, v in zip(x, y)]
                dw, db = sum(e * u for e, u in zip(errors, x)), sum(errors)
                if abs(dw) + abs(db) < 1e-6:
                    return w, b
                w, b = w - alpha * dw, b - alpha * db
    """,
    "a generator": """
        def descent(X, y, theta, alpha):
            while True:
                theta = theta - alpha * X.T @ (X @ theta - y)
                yield theta
    """,
    "one derivative": """
        def derivative_w(x, y, w, b):
            return sum((w * u + b - v) * u for u, v in zip(x, y)) / len(x)
    """,
    "a dataclass": """
        from dataclasses import dataclass
        @dataclass
        class Model:
            lr: float = 0.01
            epochs: int = 100
            def fit(self, X, y):
                self.w, self.b = np.random.randn(X.shape[1]), 0.0
                for _ in range(self.epochs):
                    error = X @ self.w + self.b - y
                    self.w -= self.lr * X.T @ error
                    self.b -= self.lr * error.sum()
    """,
}

# These do something else than the notes, or do it in a way that is hard to follow.
NOT_WRONG = {
    "a look at the last two costs": """
        def descent(x, y, w, b, alpha, iters):
            costs = []
            for _ in range(iters):
                errors = [w * u + b - v for u, v in zip(x, y)]
                w -= alpha * sum(e * u for e, u in zip(errors, x))
                b -= alpha * sum(errors)
                costs.append(sum(e * e for e in errors))
            print("last change", costs[-2] - costs[-1])
            return w, b
    """,
    "a step on whatever batch it is given": """
        def sgd_step(X_batch, y_batch, theta, alpha):
            return theta - alpha * X_batch.T @ (X_batch @ theta - y_batch) / len(y_batch)
    """,
    "rows from last to first": """
        def sgd(X, y, theta, alpha, epochs):
            for _ in range(epochs):
                for i in reversed(range(len(y))):
                    theta = theta - alpha * (X[i] @ theta - y[i]) * X[i]
            return theta
    """,
    "Adam": """
        def adam(X, y, alpha=0.01, beta1=0.9, beta2=0.999):
            theta = m = v = np.zeros(X.shape[1])
            for t in range(1, 100):
                g = X.T @ (X @ theta - y)
                m, v = beta1 * m + (1 - beta1) * g, beta2 * v + (1 - beta2) * g * g
                theta = theta - alpha * m / (1 - beta1**t) / np.sqrt(v / (1 - beta2**t))
            return theta
    """,
    "a ridge penalty": """
        def descent(X, y, theta, alpha, iters, reg_strength=0.1):
            for _ in range(iters):
                theta = theta - alpha * (X.T @ (X @ theta - y) + reg_strength * theta)
            return theta
    """,
    "a root of the mean square": """
        def compute_loss(y, tx, w):
            return np.mean((y - tx @ w) ** 2) ** 0.5
    """,
    "a gradient by differences": """
        def numerical_gradient(X, y, theta):
            def J(t):
                return np.mean((X @ t - y) ** 2) / 2
            return [(J(theta + 1e-4 * unit) - J(theta)) / 1e-4 for unit in np.eye(len(theta))]
    """,
    "a logistic model": """
        def gradient(X, y, theta):
            return X.T @ (1 / (1 + np.exp(-X @ theta)) - y) / len(y)
    """,
    "a prediction in other units": """
        def predict_price(size, w, b):
            return 1000 * (w * size + b)
    """,
    "a parabola": """
        def predict(x, a, b, c):
            return a * x * x + b * x + c
    """,
}

WRONG = {
    "a return inside the loop": """
        def descent(X, y, theta, alpha, iters):
            for _ in range(iters):
                theta = theta - alpha * X.T @ (X @ theta - y)
                return theta
    """,
    "the start returned beside a right history": """
        def descent(X, y, theta, alpha, iters):
            now, path = theta, []
            for _ in range(iters):
                now = now - alpha * X.T @ (X @ now - y)
                path.append(now)
            return theta, path
    """,
    "a missing import": """
        def cost(x, y, w, b):
            return math.fsum((w * u + b - v) ** 2 for u, v in zip(x, y)) / 2
    """,
    "a mini-batch of every row": """
        def descent(X, y, theta, alpha, iters, batch_size):
            for _ in range(iters):
                theta = theta - alpha * X.T @ (X @ theta - y) / len(y)
            return theta
    """,
    "a missing times sign": """
        def cost(x, y, w, b):
            return (1 / len(x))(sum((w * u + b - v) ** 2 for u, v in zip(x, y)))
    """,
    "floor division": """
        def cost(x, y, w, b):
            return sum((w * u + b - v) ** 2 for u, v in zip(x, y)) // (2 * len(x))
    """,
    "brackets left out": """
        def loss(x, y, w, b):
            return sum((v - w * u + b) ** 2 for u, v in zip(x, y)) / len(x)
    """,
    "the bias left out of the error": """
        def gradient(X, y, w, b):
            error = X @ w - y
            return X.T @ error / len(y), error.mean()
    """,
    "X shuffled without y": """
        def sgd(X, y, theta, alpha, epochs):
            for _ in range(epochs):
                np.random.shuffle(X)
                for i in range(len(y)):
                    theta = theta - alpha * (X[i] @ theta - y[i]) * X[i]
            return theta
    """,
    "a predict without the bias": """
        class Model:
            def fit(self, X, y, lr=0.1, epochs=10):
                self.w, self.b = np.zeros(X.shape[1]), 0.0
                for _ in range(epochs):
                    error = X @ self.w + self.b - y
                    self.w -= lr * X.T @ error
                    self.b -= lr * error.sum()
            def predict(self, X):
                return X @ self.w
    """,
    "a caret for a square": """
        def cost(x, y, w, b):
            return sum((w * u + b - v) ^ 2 for u, v in zip(x, y)) / 2
    """,
    "one row drawn for good": """
        def sgd(X, y, theta, alpha, iters):
            i = np.random.randint(len(y))
            for _ in range(iters):
                theta = theta - alpha * (X[i] @ theta - y[i]) * X[i]
            return theta
    """,
    "the count ignored": """
        def descent(X, y, theta, alpha, iters):
            for _ in range(100):
                theta = theta - alpha * X.T @ (X @ theta - y)
            return theta
    """,
    "a stop that lacks its abs": """
        def descent(X, y, theta, alpha, iters, tol=1e-6):
            for _ in range(iters):
                slopes = X.T @ (X @ theta - y) / len(y)
                theta = theta - alpha * slopes
                if np.all(slopes < tol):
                    break
            return theta
    """,
}

# It takes a reading of the names to fault these, so a note will do.
SUSPECT = {
    "the globals for the arguments": """
        X, y = [[1, 1], [1, 2]], [1, 3]
        def cost(features, targets, theta):
            return sum((theta[0] + theta[1] * x[1] - v) ** 2 for x, v in zip(X, y)) / 2
    """,
}


def finding(source):
    """The finding on the one function or class in some code."""
    source = dedent(source)
    if "@" in source or "np." in source:
        pytest.importorskip("numpy")
        source = "import numpy as np\n" + source
    functions = gdlite.check(io.StringIO(source)).functions
    return next(iter(functions.values()), {"verdict": "left alone"})


def notes(source):
    """The notes on right code."""
    found = finding(source)
    assert found["verdict"] == "right"
    return " ".join(found["notes"])


@pytest.mark.parametrize("case", RIGHT)
def test_right_code_is_right(case):
    assert finding(RIGHT[case])["verdict"] == "right"


@pytest.mark.parametrize("case", NOT_WRONG)
def test_unusual_code_is_not_called_wrong(case):
    assert finding(NOT_WRONG[case])["verdict"] != "wrong"


@pytest.mark.parametrize("case", WRONG)
def test_wrong_code_is_wrong(case):
    assert finding(WRONG[case])["verdict"] == "wrong"


@pytest.mark.parametrize("case", SUSPECT)
def test_suspect_code_does_not_pass_in_silence(case):
    found = finding(SUSPECT[case])
    assert found["verdict"] != "right" or found["notes"]


def test_a_random_draw_that_never_takes_the_last_row():
    source = """
        def sgd(X, y, theta, alpha, iters):
            for _ in range(iters):
                i = np.random.randint(0, len(y) - 1)
                theta = theta - alpha * (X[i] @ theta - y[i]) * X[i]
            return theta
    """
    assert finding(source)["slips"] == ["skipped-row"]


def test_an_integer_theta_and_a_changed_argument_get_notes():
    said = notes("""
        def step(X, y, theta, alpha):
            slopes = X.T @ (X @ theta - y)
            for j in range(len(theta)):
                theta[j] -= alpha * slopes[j]
            return theta
    """)
    assert "truncate" in said
    assert "changes its argument theta" in said


def test_a_column_y_that_would_broadcast_gets_a_note():
    assert "broadcast" in notes("def cost(X, y, theta): return np.mean((X @ theta - y) ** 2)")


def test_an_unseeded_shuffle_is_not_taken_for_truncation():
    assert "truncate" not in notes("""
        def sgd(X, y, theta, alpha, epochs):
            for _ in range(epochs):
                for i in np.random.default_rng().permutation(len(y)):
                    theta = theta - alpha * (X[i] @ theta - y[i]) * X[i]
            return theta
    """)


@pytest.mark.parametrize(
    "body", ["((X @ theta - y) ** 2).mean()", "sum((X.dot(theta) - y) ** 2) / len(y)"]
)
def test_code_for_arrays_is_not_wrong_for_want_of_numpy(body):
    verdict = finding(f"def cost(X, y, theta): return {body}")["verdict"]
    assert verdict == ("right" if find_spec("numpy") else "unchecked")


def test_code_for_flat_arrays_is_not_wrong_for_want_of_numpy():
    verdict = finding("def cost(x, y, w, b): return sum((w * x + b - y) ** 2) / len(y)")["verdict"]
    assert verdict == ("right" if find_spec("numpy") else "unchecked")
