"""The contestants that gdlite is measured against. Each takes lists and returns θ."""


def dot(a, b):
    return sum(a_j * b_j for a_j, b_j in zip(a, b))


def row_gradient(theta, x, y):
    error = dot(theta, x) - y
    return [error * x_j for x_j in x]


def mean(vectors):
    return [sum(vector[j] for vector in vectors) / len(vectors) for j in range(len(vectors[0]))]


def baseline(x, y, rate, epochs, size):
    """The loop that from-scratch courses write: a gradient for each row, then their mean."""
    rows = [([1.0, *row], target) for row, target in zip(x, y)]
    theta = [0.0] * len(rows[0][0])
    for _ in range(epochs):
        for first in range(0, len(rows), size):
            gradient = mean([row_gradient(theta, *row) for row in rows[first : first + size]])
            theta = [theta_j - rate * slope for theta_j, slope in zip(theta, gradient)]
    return theta


def numpy_loop(x, y, rate, steps):
    import numpy

    X, y = numpy.column_stack([numpy.ones(len(y)), numpy.array(x)]), numpy.array(y)
    theta = numpy.zeros(X.shape[1])
    for _ in range(steps):
        theta -= rate / len(y) * (X.T @ (X @ theta - y))
    return theta.tolist()


def river_stochastic(x, y, rate, epochs):
    """River's loss is the plain square, so the rate is halved."""
    from river import linear_model, optim

    rows = [dict(enumerate(row)) for row in x]
    model = linear_model.LinearRegression(optim.SGD(rate / 2), intercept_lr=rate / 2)
    for _ in range(epochs):
        for row, target in zip(rows, y):
            model.learn_one(row, target)
    return [model.intercept, *(model.weights[name] for name in rows[0])]


def sklearn_stochastic(x, y, rate, epochs):
    from sklearn.linear_model import SGDRegressor

    settings = {"penalty": None, "learning_rate": "constant", "shuffle": False, "tol": None}
    model = SGDRegressor(eta0=rate, max_iter=epochs, **settings).fit(x, y)
    return [*model.intercept_, *model.coef_]


SKLEARN_SCRIPT = """
import json, sys
import numpy
from sklearn.linear_model import SGDRegressor
from sklearn.preprocessing import StandardScaler
table = numpy.loadtxt(sys.argv[1], delimiter=",", skiprows=1)
X, y = StandardScaler().fit_transform(table[:, :-1]), table[:, -1]
print(json.dumps({"r_squared": SGDRegressor(random_state=0).fit(X, y).score(X, y)}))
"""
