"""The validated Table, and the ways to make one.

`table` is the Table itself, `given` makes one from Python values, and `inline` from --points and
--example. `reading` takes a file through these stages:

    lines     decode the file, choose the separator, and split the lines into cells
    header    find the column names and the first row of data
    cells     store the cells by column, and parse them as numbers
    choosing  choose the features and the target
    rows      leave out summary rows, and rows with a missing cell

Where a file is ambiguous, it is refused, and the error names the flag that settles it.
"""
