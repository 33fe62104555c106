"""A report as SARIF 2.1.0, which code-scanning services read."""

import json
import os
from pathlib import Path
from urllib.parse import quote

from .. import __version__
from ..api import Report
from ..diagnostics import Diagnostic
from ..project.paths import is_within, relative
from ..project.warnings.catalogue import pages
from ..project.warnings.lines import SourceLines

_WORKING_FOLDER = "%SRCROOT%"


def as_sarif(report: Report) -> str:
    lines, codes = SourceLines(), sorted({each.code for each in report.diagnostics})
    run = {
        "tool": {"driver": {"name": "dethrow", "version": __version__, "rules": list(map(_rule, codes))}},
        "originalUriBaseIds": {_WORKING_FOLDER: {"uri": Path.cwd().as_uri().rstrip("/") + "/"}},
        "columnKind": "unicodeCodePoints",
        "results": [_result(each, codes.index(each.code), lines) for each in report.diagnostics],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=2)


def _rule(code: str) -> dict[str, object]:
    page = pages().get(code, code)
    summary = page.partition("\n")[0].removeprefix(f"{code}: ")
    return {"id": code, "shortDescription": {"text": summary}, "help": {"text": page, "markdown": page}}


def _result(diagnostic: Diagnostic, rule_index: int, lines: SourceLines) -> dict[str, object]:
    if is_within(diagnostic.path, os.getcwd()):
        file = {"uri": quote(os.fsencode(relative(diagnostic.path, os.getcwd()))), "uriBaseId": _WORKING_FOLDER}
    else:
        file = {"uri": Path(diagnostic.path).as_uri()}
    before = lines.at(diagnostic.path, diagnostic.line)[: diagnostic.column - 1].decode("utf-8-sig", "replace")
    region = {"startLine": diagnostic.line, "startColumn": len(before) + 1}
    return {
        "ruleId": diagnostic.code,
        "ruleIndex": rule_index,
        "level": diagnostic.severity,
        "message": {"text": "\nhelp: ".join(filter(None, (diagnostic.message, diagnostic.help)))},
        "locations": [{"physicalLocation": {"artifactLocation": file, "region": region}}],
    }
