"""A script with a common bug planted in it. Find it, or run: gdlite check examples/buggy.py"""

hours = [1, 2, 3, 5]  # invented data
marks = [52, 60, 71, 89]
theta = [0, 0]
alpha = 0.1


def cost(theta):
    return sum((theta[0] + theta[1] * x - y) ** 2 for x, y in zip(hours, marks)) / (2 * len(hours))


for _ in range(1000):
    temp = theta
    for j in range(2):
        total = sum((theta[0] + theta[1] * x - y) * x**j for x, y in zip(hours, marks))
        temp[j] = theta[j] - alpha * total / len(hours)
    theta = temp
print(theta, cost(theta))
