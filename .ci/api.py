#!/usr/bin/env python3
"""Prints the public API, a line an item, from the pages that `cargo doc --all-features` wrote.

Usage: api.py target/doc/downstage > api.txt

Rustdoc's order and its `pub use` lines follow the private modules. The listing's do not, so moving
code changes nothing in it.
"""

import html
import re
import sys
from pathlib import Path

KINDS = ("constant", "enum", "fn", "macro", "static", "struct", "trait", "type")
# The automatic traits that users come to rely on.
MARKERS = ("Send", "Sync", "Unpin")
HEADER = r'<h([34]) class="code-header">(.*?)</h\1>'


def plain(markup: str) -> str:
    markup = re.sub(r"<summary.*?</summary>", "", markup, flags=re.S)
    text = html.unescape(re.sub(r"<[^>]*>", "", re.sub(r"</?div[^>]*>", " ", markup)))
    text = " ".join(re.sub(r"//[^\n]*|ⓘ", "", text).split())
    return text.replace("( ", "(").replace(", )", ")").rstrip(",")


def without_path(markup: str) -> str:
    """A `pub use` line with only the name that it exports, or the module that it globs."""
    return re.sub(r"(\w+::)+(?=\w)", "", plain(markup))


def describe(page: str, kind: str) -> list[str]:
    declaration = re.search(r'<pre class="rust item-decl">(.*?)</pre>', page, re.S)
    if not declaration:
        return []
    head = plain(declaration[1])
    lines = [head.split(" {")[0] if kind == "trait" else head]
    page = page[declaration.end() :].split('id="blanket-implementations"')[0]
    own, _, automatic = page.partition('id="synthetic-implementations"')
    own = re.sub(r'id="deref-methods.*?(?=id="trait-implementations")', "", own, flags=re.S)
    # A trait's own members come before any `impl` header.
    block, blocks = "", {"": []}
    for level, header in re.findall(HEADER, own, re.S):
        text = plain(header)
        if level == "3" and text.startswith("impl"):
            block = text
            blocks.setdefault(block, [])
        elif level == "4" and (" for " not in block or text.startswith("type ")):
            blocks[block].append(text)
    for block in sorted(blocks, key=lambda block: (" for " in block, block)):
        if block:
            lines.append(f"  {block}")
        lines += [f"    {member}" for member in sorted(blocks[block])]
    markers = re.findall(rf"\b(?<!!)({'|'.join(MARKERS)}) for ", plain(automatic))
    return lines + ([f"  is {' + '.join(markers)}"] if markers else [])


def main(root: Path) -> None:
    pages = sorted(root.rglob("*.html"), key=lambda path: (path.parent, path.name))
    assert pages, f"there are no pages in {root}"
    for path in pages:
        module, page = "::".join(path.relative_to(root.parent).parent.parts), path.read_text()
        kind, name = path.name.split(".")[:2]
        if kind == "index":
            uses = re.findall(r"<code>(pub use .*?)</code>", page)
            lines, name = sorted(set(map(without_path, uses))), "*"
        else:
            lines = describe(page, kind) if kind in KINDS else []
        if lines:
            print(f"# {module}::{name}", *lines, "", sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
