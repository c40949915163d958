"""Brings the Chinese catalogue into step with the code, and lists what is left to translate.

Usage: .venv/bin/python scripts/translate.py
Run it after changing a message, fill in the empty entries of messages.po, and run it again.
"""

import io
import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from perceptron_gui.files.examples import example_texts

CHECKOUT = Path(__file__).resolve().parent.parent
PO = CHECKOUT / "resources" / "locale" / "zh_CN" / "LC_MESSAGES" / "messages.po"
MO = PO.with_suffix(".mo")


class ChineseCatalog(Catalog):
    """Its header has no dates or versions, so the files change only when a message does."""

    mime_headers = (
        ("Language", "zh_CN"),
        ("Plural-Forms", "nplurals=1; plural=0;"),
        ("MIME-Version", "1.0"),
        ("Content-Type", "text/plain; charset=utf-8"),
        ("Content-Transfer-Encoding", "8bit\n"),
    )

    def __init__(self) -> None:
        super().__init__("zh_CN", header_comment="# Perceptron Lab in 简体中文.", fuzzy=False)


def extract() -> Catalog:
    """Every message of the code and the examples, untranslated, with the files that use it."""
    catalog = ChineseCatalog()
    for file, _line, text, _comments, context in extract_from_dir(CHECKOUT / "perceptron_gui"):
        catalog.add(text, locations=[(Path(file).as_posix(), None)], context=context)
    for text in example_texts():
        catalog.add(text, locations=[("examples", None)])
    return catalog


def read() -> Catalog:
    with PO.open("rb") as file:
        return read_po(file, abort_invalid=True)


def merge(wanted: Catalog, known: Catalog) -> Catalog:
    """The wanted messages, with the translations known for exactly those words."""
    merged = ChineseCatalog()
    for message in filter(lambda each: each.id, wanted):
        old = known.get(message.id, message.context)
        usable = old and not old.fuzzy and old.pluralizable == message.pluralizable
        empty = ("",) if message.pluralizable else ""
        merged.add(
            message.id,
            old.string if usable else empty,
            message.locations,
            user_comments=old.user_comments if old else (),
            context=message.context,
        ).flags.discard("python-format")  # Babel takes the % of "% of class" for a placeholder
    return merged


def untranslated(catalog: Catalog) -> list[str]:
    return [
        each.id[0] if each.pluralizable else each.id
        for each in catalog
        if not all(each.string if each.pluralizable else [each.string])
    ]


def compiled(catalog: Catalog) -> bytes:
    content = io.BytesIO()
    write_mo(content, catalog)
    return content.getvalue()


def main() -> int:
    catalog = merge(extract(), read())
    content = io.BytesIO()
    write_po(content, catalog, width=100, include_lineno=False)
    PO.write_bytes(content.getvalue().rstrip() + b"\n")
    MO.write_bytes(compiled(catalog))
    missing = untranslated(catalog)
    for text in missing:
        print(f"Untranslated: {text!r}")
    print(f"{len(catalog) - len(missing)} of {len(catalog)} messages are translated.")
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
