"""Fitting a table: terms and scaling, least squares, running a descent, and comparing runs."""
