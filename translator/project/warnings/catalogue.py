"""What the docs say of each code: a section of its own, or a row of a table."""

import re
from functools import cache

from ... import resources
from ..errors import UsageError

_SECTION = re.compile(r"^#+ `?(DT\d{3})\b.*?(?=^#+ |\Z)", re.MULTILINE | re.DOTALL)
_TABLE = re.compile(r"^\|.*\n\|[-| :]+\n(?:\|.*\n?)+", re.MULTILINE)


@cache
def pages() -> dict[str, str]:
    """Each starts with a line that sums it up."""
    found: dict[str, str] = {}
    for path in sorted(resources.DOCS.glob("*.md")):
        text = path.read_text(encoding="utf-8")
        found |= {section[1]: section[0].lstrip("# ").strip() for section in _SECTION.finditer(text)}
        for table in _TABLE.findall(text):
            heads, _, *rows = (re.split(r" *(?<!\\)\| *", line)[1:-1] for line in table.splitlines())
            for code, *cells in (row for row in rows if re.fullmatch(r"DT\d{3}", row[0])):
                facts = dict(zip(heads[1:], cells, strict=False))
                summary = next(text for head, text in facts.items() if head != "Kind")
                others = [f"{head}: {text}" for head, text in facts.items() if text is not summary]
                found[code] = "\n\n".join([f"{code}: {summary}", *others])
    return dict(sorted(found.items()))


def known_code(spelling: str, where: str = "") -> str:
    code = spelling.strip().upper()
    if code not in pages():
        raise UsageError(f"{where}there is no diagnostic code `{spelling}`; `dethrow explain` lists them")
    return code
