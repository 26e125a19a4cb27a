"""What `fit` adds to training.py, to be fast and right on any table: numerical analysis.

This is for engineers. To learn the method, read formulas.py and training.py.

`fit` first solves the least-squares problem directly. The optimum and the Hessian let it choose a
learning rate and tell when descent has converged. The θ that it reports is still descent's own.
`fit_table` in fit.py shows the whole.

    options          the user's keywords, checked once
    conventions      J, E, MSE and SSE: one cost with four factors
    features         from a table's columns to the terms that θ multiplies
    scaling          feature scaling, and converting θ from one scaling to another
    batches          which rows each update uses
    descent          running the three descents of formulas.py
    least_squares    the LDLᵀ factorisation of the normal equation
    reduction        a long table as n rows with the same gradient
    precision        that reduction in long decimals, where terms are nearly dependent
    exact            the normal equation in fractions
    whitening        terms that are uncorrelated
    surface          the cost as a function of the scaled θ that descent moves
    eigenvalues      the extreme eigenvalues of the Hessian
    stability        the learning rates at which descent is stable
    stopping         when a run ends, and its status
    hyperparameters  choosing the scaling, the learning rate and its decay
    fit              all of that, in order
    comparison       leave-one-out cross-validation, and the best of several fits

Terms named `raw` are those in the data's own units. `is_stochastic` covers mini-batch descent too.
"""
