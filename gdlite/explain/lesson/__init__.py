"""The lesson: each formula with its code, a worked example and a figure.

sections     the key and the title of each section
examples     the data, and the runs on it, which formulas.py and training.py work out
model        the words for formulas (1) to (5),
descent      for (6) to (10),
in_practice  and for the rest
figures      the pictures, and `dragging`, the one that has a script
whole        puts them in order, with the blocks of `parts`
"""
