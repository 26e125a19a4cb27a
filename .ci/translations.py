"""Keep the translations in step with the source. Needs Babel.

python .ci/translations.py          merge new messages into each .po file, and compile it
python .ci/translations.py --check  change nothing, and fail if anything is out of step
"""

import ast
import io
import json
import re
import string
import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import read_mo, write_mo
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).resolve().parents[1] / "gdlite"
SHOWN_KEYS = ("ask", "text", "reason", "header", "title")


def messages_in(path):
    """The template of each _(…) and note(…) in a file, and the pair in each ngettext(…)."""
    calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: call.lineno):
        name = getattr(call.func, "id", "")
        texts = [each.value for each in call.args if isinstance(each, ast.Constant)]
        if name in ("_", "note") and texts:
            yield texts[0]
        elif name == "ngettext":
            yield tuple(texts[:2])


def messages_in_data(value, is_shown=False):
    """Each template that has words, under the keys of a question file that a student reads."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from messages_in_data(item, key in SHOWN_KEYS)
    elif isinstance(value, list):
        for item in value:
            yield from messages_in_data(item, is_shown)
    elif is_shown and re.search("[A-Za-z]{2}", re.sub("{.*?}", "", value)):
        yield value


def source_messages():
    """Every message in the package, with the files that use it."""
    messages = {}
    found = {path: messages_in(path) for path in sorted(PACKAGE.rglob("*.py"))}
    for path in sorted(PACKAGE.glob("questions/*.json")):
        found[path] = messages_in_data(json.loads(path.read_bytes()))
    for path, in_file in found.items():
        for message in in_file:
            messages.setdefault(message, set()).add(path.relative_to(PACKAGE).as_posix())
    return messages


def places(template):
    """The named places of a template, each with its format."""
    return {parts[1:] for parts in string.Formatter().parse(template) if parts[1] is not None}


def merged(old, messages):
    """A catalogue of just these messages, with the translations that the old one has."""
    new = Catalog(old.locale, header_comment=old.header_comment, fuzzy=False)
    new.mime_headers = old.mime_headers
    for message, files in messages.items():
        known = old.get(message)
        blank = ("",) if isinstance(message, tuple) else ""
        locations = [(file, None) for file in sorted(files)]
        new.add(message, known.string if known else blank, locations)
    return new


def faults(old, new):
    """What is stale, untranslated, or has other places than its English."""
    for message in old:
        if message.id and (message.id not in new or message.fuzzy):
            yield f"stale: {message.id!r}"
    for message in new:
        english = message.id[-1] if message.pluralizable else message.id
        translation = message.string[0] if message.pluralizable else message.string
        if english and not translation:
            yield f"untranslated: {english!r}"
        elif english and places(english) != places(translation):
            yield f"other places: {english!r}"


def main(arguments):
    """Update or check each catalogue, or those of the languages named. Return the exit status."""
    only_checks = "--check" in arguments
    named = [argument for argument in arguments if argument != "--check"]
    messages = source_messages()
    problems = []
    for po in sorted(PACKAGE.glob("locale/*/LC_MESSAGES/gdlite.po")):
        language = po.parts[-3]
        if named and language not in named:
            continue
        old = read_po(io.BytesIO(po.read_bytes()))
        new = merged(old, messages)
        compiled = io.BytesIO()
        write_mo(compiled, new)
        mo = po.with_suffix(".mo")
        if not only_checks:
            with po.open("wb") as file:
                write_po(file, new, width=100, include_lineno=False)
            mo.write_bytes(compiled.getvalue())
            old = new
        elif translations_in(mo.read_bytes()) != translations_in(compiled.getvalue()):
            problems.append(f"{language}: gdlite.mo is out of date")
        problems += [f"{language}: {fault}" for fault in faults(old, new)]
    print("\n".join(problems) or f"All {len(messages)} messages are translated and compiled.")
    return 1 if problems else 0


def translations_in(compiled):
    """The messages of a compiled catalogue, less its header, which names Babel's version."""
    return [(each.id, each.string) for each in read_mo(io.BytesIO(compiled)) if each.id]


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
