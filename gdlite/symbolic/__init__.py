"""A typed formula: read by `parser` into a `tree`, which is evaluated, written and differentiated.

The text is parsed, never run. `signs` finds where a polynomial falls and where it rises.
"""
