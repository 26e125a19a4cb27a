"""Checking a student's program: run it, watch its loops, and judge the numbers.

program       reading a script or a notebook, and running it statement by statement
guard         keeping the running code away from files, other programs and windows
variables     copying the numeric variables of a running function
watch         the tracer, which copies them at each turn of each loop
candidates    the ways to pick θ, X, y and each update's rows from those variables
paths         the values that a choice of θ took, update by update
gradients     the right gradient and each slip's, and which of them some numbers follow
descents      recognising the descents among the loops
diagnosis     where a descent ended, against the optimum and the stable learning rate
roles         what the names of a function and of its parameters mean
probes        calling a function on small invented tables
results       the verdict on the numbers that a function returns
functions     the verdict on one function or class
exercise      the verdict on a filled-in `formulas --blank`
review        the findings on a whole program
findings      the records that hold the verdicts
"""
