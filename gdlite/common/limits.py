"""Every limit on input. Past one, gdlite refuses at once."""

FILE_BYTES = 300_000_000
ROWS = 2_000_000
TERMS = 250  # the length of θ
CELLS = 25_000_000  # rows × terms
DEGREE = 20
MAGNITUDE = 1e140  # of a column or its powers, and 1/MAGNITUDE at the small end: squares must fit
PRECISE_PRODUCTS = 2_000_000_000  # rows × terms², where floats cannot tell the terms apart
DIGITS = 100  # characters in one typed number
STEPS = 100_000_000
TRACE_STEPS = 100_000
BACKWARD_STEPS = 100  # for --find start
EXACT_TERMS = 30  # for the normal equation in fractions
EXACT_CELLS = 1_000_000
EXACT_DIGITS = 3_000  # Python refuses to print a whole number of over 4,300 digits
COMPARED_RUNS = 21
PROBLEMS = 1_000
VERSIONED_PROBLEMS = 5_000  # problems × versions
FORMULA_LENGTH = 300
FORMULA_DEPTH = 20
EXPONENT = 100
CODE_BYTES = 20_000_000  # a notebook holds its pictures too
PROGRAM_SECONDS = 10  # after which `check` stops a program, and judges what it has seen
PROBE_SECONDS = 1  # likewise for each call that `check` makes itself
