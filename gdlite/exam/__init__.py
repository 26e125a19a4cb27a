"""Problems worked by hand: their steps, their slips, their marking, and fresh ones to practise.

Everything here returns plain data, which `explain` puts into words.

    problem           what a problem offers, and working out its updates
    table_problem     a problem on a table, in fractions where it can be
    function_problem  a problem on a typed formula or a Python function
    normal            the normal equation, step by step
    backwards         finding the learning rate or the start from the result
    long_run          whether a run would converge if it went on
    landscape         the minima around a run on a formula
    answers           parsing a typed answer, with the precision that it was typed to
    slips             the catalogue of common mistakes, each replayed on a problem
    marking           comparing an answer with the right working, and with each slip's
    worked            a problem with its working and its marks, for `trace` and `minimize`
    topics            generating the practice calculations
    multiple_choice   a question with options, and the written ones in questions/
    experiments       generating multiple-choice questions from runs of descent
    problem_sets      a seed's set of problems, and its versions
"""
