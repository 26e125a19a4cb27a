"""The command line: options in, a document or JSON out. Nothing else in gdlite prints."""

from gdlite.cli.commands import main

__all__ = ["main"]
