"""Linear regression and gradient descent: the twelve formulas of the notes, on plain lists.

    x        one row of features, with x₀ = 1 in front if the model has an intercept
    X, y     all m rows, and the m values to predict; row i is x⁽ⁱ⁾ = X[i], y⁽ⁱ⁾ = y[i]
    theta    the parameters θ₀, θ₁, …, one for each number in a row
    alpha    the learning rate α, which note 1 uses with its cost J
    eta      the learning rate η, which note 2 uses with its objective E

The numbers (1) to (12) are gdlite's own. A comment above each group says where the notes have it.
Give it Fractions and every result is exact. To check the examples: python -m doctest formulas.py
"""

from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from operator import mul

Vector = Sequence[float]
Matrix = Sequence[Vector]


def common_length(a: Sized, b: Sized) -> int:
    """The length of two lists that go together. Unchecked, zip would cut the longer one short."""
    if len(a) != len(b) or len(a) == 0:
        raise ValueError(f"the lengths must be equal and not 0, but are {len(a)} and {len(b)}")
    return len(a)


# The model: what do we predict? Both notes open with (1). Note 2 has (2) under polynomial
# regression, and (3) under multiple regression.


def dot(a: Vector, b: Vector) -> float:
    """aᵀb = a₀b₀ + a₁b₁ + …

    >>> dot([1, 2], [3, 4])  # 1·3 + 2·4
    11
    """
    if len(a) != len(b):
        raise ValueError(f"cannot multiply vectors of lengths {len(a)} and {len(b)}")
    return sum(map(mul, a, b))  # a[0] * b[0] + a[1] * b[1] + …


def h(theta: Vector, x: Vector) -> float:
    """(1)  h(x) = θ₀ + θ₁x
    (3)  h(x) = θᵀx = θ₀x₀ + θ₁x₁ + θ₂x₂ + …

    >>> h([1, 2], [1, 10])  # the line 1 + 2x, at x = 10
    21
    >>> h([1, 2, 3], [1, 10, 100])  # two features: 1 + 2·10 + 3·100
    321
    """
    return dot(theta, x)


def powers(x: float, degree: int) -> Vector:
    """(2)  h(x) = θ₀ + θ₁x + θ₂x² + …

    A polynomial is formula (3) on the row 1, x, x², …

    >>> powers(3, 2)
    [1, 3, 9]
    >>> h([5, 0, 2], powers(3, 2))  # 5 + 2x², at x = 3
    23
    """
    return [x**j for j in range(degree + 1)]


# The cost: how wrong are we? (4) is in note 1's opening summary; (5) ends note 2's first part.


def errors(theta: Vector, X: Matrix, y: Vector) -> Vector:
    """h(x⁽ⁱ⁾) − y⁽ⁱ⁾, for each row i

    >>> errors([2], [[1], [2], [3]], [1, 2, 3])  # h(x) = 2x predicts 2, 4, 6
    [1, 2, 3]
    """
    m = common_length(X, y)
    return [h(theta, X[i]) - y[i] for i in range(m)]


def J(theta: Vector, X: Matrix, y: Vector) -> float:
    """(4)  J(θ) = 1/(2m) · Σ (h(x⁽ⁱ⁾) − y⁽ⁱ⁾)²

    >>> J([2], [[1], [2], [3]], [1, 2, 3])  # (1 + 4 + 9) / 6
    2.3333333333333335
    """
    m = len(y)
    return sum(error**2 for error in errors(theta, X, y)) / (2 * m)


def E(theta: Vector, X: Matrix, y: Vector) -> float:
    """(5)  E(θ) = ½ · Σ (y⁽ⁱ⁾ − h(x⁽ⁱ⁾))²

    >>> E([2], [[1], [2], [3]], [1, 2, 3])  # (1 + 4 + 9) / 2, which is m times J
    7.0
    """
    m = common_length(X, y)
    return sum((y[i] - h(theta, X[i])) ** 2 for i in range(m)) / 2


# The gradient: which way is down? Note 1 has (7) and (9) in its part on gradient descent.
# Note 2 has (6) and (8) under steepest descent.


def descend(gradient: Callable[[Vector], Vector], theta: Vector, rate: float) -> Iterator[Vector]:
    """(6)  x := x − η · g′(x)

    Here x is the list theta, η is the rate, and `step`, just below, does the subtraction.

    >>> steps = descend(lambda x: [2 * x[0] - 2], [3], 0.25)  # g(x) = (x − 1)², from x = 3
    >>> next(steps), next(steps), next(steps)
    ([2.0], [1.5], [1.25])
    """
    while True:
        theta = step(theta, rate, gradient(theta))
        yield theta  # hands θ over, then waits until next() is called


def step(theta: Vector, rate: float, slope: Vector) -> Vector:
    """(7)  θⱼ := θⱼ − α · ∂J/∂θⱼ

    Every slope is taken at the old θ, so all the θⱼ move at once.

    >>> step([1, 1], 0.5, [4, -2])  # 1 − 0.5·4 and 1 + 0.5·2
    [-1.0, 2.0]
    """
    n = common_length(theta, slope)
    return [theta[j] - rate * slope[j] for j in range(n)]


def gradient_E(theta: Vector, X: Matrix, y: Vector) -> Vector:
    """(8)  ∂E/∂θⱼ = Σ ∂E/∂h · ∂h/∂θⱼ = Σ (h(x⁽ⁱ⁾) − y⁽ⁱ⁾) · xⱼ⁽ⁱ⁾

    >>> gradient_E([0, 2], [[1, 1], [1, 2], [1, 3]], [1, 2, 3])  # 1 + 2 + 3 and 1·1 + 2·2 + 3·3
    [6, 14]
    """
    error = errors(theta, X, y)
    return [dot(error, x_j) for x_j in zip(*X)]  # zip(*X): the columns


def gradient_J(theta: Vector, X: Matrix, y: Vector) -> Vector:
    """(9)  ∂J/∂θⱼ = 1/m · Σ (h(x⁽ⁱ⁾) − y⁽ⁱ⁾) · xⱼ⁽ⁱ⁾

    >>> gradient_J([0, 2], [[1, 1], [1, 2], [1, 3]], [1, 2, 3])  # 6/3 and 14/3
    [2.0, 4.666666666666667]
    """
    m = len(y)
    return [slope / m for slope in gradient_E(theta, X, y)]


# Three descents: which rows does an update look at? Note 2 derives (10) under steepest descent,
# and closes with (11) and (12). The caller draws the rows, as training.py does.


def batch_descent(theta: Vector, X: Matrix, y: Vector, eta: float) -> Iterator[Vector]:
    """(10) θⱼ := θⱼ − η · Σ (h(x⁽ⁱ⁾) − y⁽ⁱ⁾) · xⱼ⁽ⁱ⁾, over all rows i

    To descend J at the rate α, as note 1 does, take η = α/m.

    >>> next(batch_descent([0], [[1], [2], [3]], [1, 2, 3], 0.125))  # 0.125·(1 + 4 + 9)
    [1.75]
    """
    while True:
        theta = step(theta, eta, gradient_E(theta, X, y))
        yield theta


def stochastic_descent(
    theta: Vector, X: Matrix, y: Vector, eta: float, picks: Iterable[int]
) -> Iterator[Vector]:
    """(11) θⱼ := θⱼ − η · (h(x⁽ᵏ⁾) − y⁽ᵏ⁾) · xⱼ⁽ᵏ⁾, for one random row k

    >>> list(stochastic_descent([0], [[1], [2], [3]], [1, 2, 3], 0.125, picks=[1, 0]))
    [[0.5], [0.5625]]
    """
    common_length(X, y)
    for k in picks:
        x = X[k]
        error = h(theta, x) - y[k]
        theta = [theta_j - eta * error * x[j] for j, theta_j in enumerate(theta)]
        yield theta


def minibatch_descent(
    theta: Vector, X: Matrix, y: Vector, eta: float, batches: Iterable[Sequence[int]]
) -> Iterator[Vector]:
    """(12) θⱼ := θⱼ − η · Σ (h(x⁽ᵏ⁾) − y⁽ᵏ⁾) · xⱼ⁽ᵏ⁾, over a random set of rows k ∈ K

    >>> list(minibatch_descent([0], [[1], [2], [3]], [1, 2, 3], 0.125, batches=[[0, 2]]))
    [[1.25]]
    """
    common_length(X, y)
    for K in batches:
        slope = gradient_E(theta, [X[k] for k in K], [y[k] for k in K])
        theta = step(theta, eta, slope)
        yield theta


def line_step(theta0: float, theta1: float, x: Vector, y: Vector, alpha: float) -> Vector:
    """θ₀ := θ₀ − α · 1/m · Σ (θ₀ + θ₁x⁽ⁱ⁾ − y⁽ⁱ⁾)
    θ₁ := θ₁ − α · 1/m · Σ (θ₀ + θ₁x⁽ⁱ⁾ − y⁽ⁱ⁾) · x⁽ⁱ⁾

    Note 1's closing pair: (7) and (9) spelled out for a line.

    >>> line_step(0, 0, [1, 3], [2, 4], 0.5)  # 0.5·(2 + 4)/2 and 0.5·(2·1 + 4·3)/2
    [1.5, 3.5]
    """
    m = common_length(x, y)
    slope0 = sum(theta0 + theta1 * x[i] - y[i] for i in range(m)) / m
    slope1 = sum((theta0 + theta1 * x[i] - y[i]) * x[i] for i in range(m)) / m
    return [theta0 - alpha * slope0, theta1 - alpha * slope1]
