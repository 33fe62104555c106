"""Analyses one unit, and merges what several units found into translated text."""

import os
import pickle
import re
import sys
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from .analysis import classes
from .analysis.origins import Origin, Origins
from .analysis.throws import Throws
from .classic.driver import ClassicSurvey
from .edits.emitter import COMMON, Emitter, emitter
from .edits.model import Findings
from .edits.rewriter import EditConflict, Rewriter
from .frontend.places import Places
from .frontend.program import Program
from .library_cache import LibraryCache
from .lint.driver import check_scaffolding
from .plan.agreement import conflict, select
from .plan.inactive import other_switches, report_inactive, yield_to
from .resources import RUNTIME
from .rules import codes
from .rules.driver import Survey
from .rules.partly_built.elements import has_loud_temporaries
from .rules.site import Workspace
from .stdlibs import libstdcxx
from .units import Style, Translation, Unit, UnitResult

# The rules recurse as deeply as expressions and calls nest.
_STACK_BYTES, _RECURSION_LIMIT = 1 << 29, 100_000


def analyse(unit: Unit, style: Style) -> UnitResult:
    sys.setrecursionlimit(_RECURSION_LIMIT)
    threading.stack_size(_STACK_BYTES)
    try:
        with ThreadPoolExecutor(1) as deep:
            return deep.submit(_analyse, unit, style).result()
    finally:
        threading.stack_size(0)
        classes.forget()
        has_loud_temporaries.cache_clear()


def _parse(unit: Unit) -> Program:
    def attempt(arguments: tuple[str, ...]) -> Program:
        folders = (os.path.join(root, libstdcxx.CONFIGURATION) for root in unit.library_roots)
        replaced = {
            each: libstdcxx.without_extern_templates(Path(each).read_bytes())
            for each in folders
            if os.path.exists(each)
        }
        return Program(unit.path, (*arguments, "-DDETHROW_NATIVE", "-isystem", str(RUNTIME)), replaced)

    program = attempt(unit.arguments)
    if program.errors:
        program.excuse_what_gcc_accepts(lambda: attempt((*unit.arguments, "-fdelayed-template-parsing")))
    return attempt(unit.fallback_arguments) if program.errors and unit.fallback_arguments else program


def _standard(arguments: Sequence[str]) -> int:
    names = [match[1] for each in arguments if (match := re.fullmatch(r"-std=\w+\+\+(\w\w)", each))]
    name = names[-1] if names else "17"
    return int(name) if name.isdigit() else {"0x": 11, "1y": 14, "1z": 17}.get(name, 20)


def _analyse(unit: Unit, style: Style) -> UnitResult:
    program = _parse(unit)
    programs, diagnostics = [program], set(program.errors)
    findings: list[Findings] = []
    if [each for each in unit.arguments if each.endswith("elide-constructors")][-1:] == ["-fno-elide-constructors"]:
        diagnostics.add(codes.NO_ELISION.at(unit.path))
    if not diagnostics:
        findings, workspace = _survey(program, unit, style)
        diagnostics |= workspace.diagnostics
        diagnostics |= {codes.ONLY_GCC_ACCEPTS.at(e.path, e.line, e.column, text=e.message) for e in program.excused}
        # A converted tree may be built with other switches, so the branches behind them are translated if they parse.
        switches = () if style.classic else tuple(other_switches(workspace))
        if switches and not (other := _parse(_with_flags(unit, switches))).errors:
            more, workspace = _survey(other, unit, style)
            if not any(each.severity == "error" for each in workspace.diagnostics):
                yield_to(findings[-1], workspace)
                programs.append(other)
                findings += more
                diagnostics |= workspace.diagnostics
    inclusions = tuple(dict.fromkeys(each for parsed in programs for each in parsed.inclusions))
    files = tuple(dict.fromkeys(path for _, path in inclusions))
    return UnitResult(files, inclusions, tuple(sorted(diagnostics)), pickle.dumps(findings))


def _with_flags(unit: Unit, flags: tuple[str, ...]) -> Unit:
    return replace(unit, arguments=(*unit.arguments, *flags), fallback_arguments=None)


def _survey(program: Program, unit: Unit, style: Style) -> tuple[list[Findings], Workspace]:
    origins = Origins(unit.tree_roots, unit.library_roots)
    files = list(dict.fromkeys(path for _, path in program.inclusions))

    def workspace() -> Workspace:
        throws, has_overlay = Throws(unit.before_cxx11), bool(unit.library_roots)
        return Workspace(
            program, Places(program), throws, origins, style, _standard(unit.arguments), unit.before_cxx11, has_overlay
        )

    cache = LibraryCache(unit.library_cache, style, program.skipped)
    library, missing = cache.load([path for path in files if origins(path) is Origin.STANDARD])
    if missing:
        learnt = workspace()
        survey = Survey(learnt)
        survey.read_library(missing)
        survey.finish()
        library += cache.store(missing, learnt.findings)

    own = workspace()
    own.findings.tree_files.update(path for path in files if origins(path) is Origin.TREE)
    if style.check_scaffolding:
        check_scaffolding(own)
    survey = ClassicSurvey(own) if style.classic else Survey(own)
    survey.read_program([path for path in files if origins(path) in (Origin.TREE, Origin.LIBRARY)])
    survey.finish()
    return [*library, own.findings], own


def merge(results: Sequence[UnitResult], style: Style) -> Translation:
    sys.setrecursionlimit(_RECURSION_LIMIT)
    findings: list[Findings] = [each for result in results for each in pickle.loads(result.findings)]
    tree_files = {path for each in findings for path in each.tree_files}
    edits, diagnostics = select(findings)
    diagnostics += report_inactive(findings)

    def emitter_for(path: str) -> Emitter:
        return emitter(style.dialect if path in tree_files else COMMON, style.template_folders)

    rewriter, texts = Rewriter(edits, emitter_for), {}
    for path in edits:
        try:
            texts[path] = rewriter.rewrite(path)
        except EditConflict as clash:
            diagnostics.append(conflict(clash.first, clash.second))
            continue
        if style.name_originals and path in tree_files:
            texts[path] = _named(texts[path], emitter_for(path)("line", number=1, file=path))
    return Translation(texts, tuple(sorted(set(diagnostics))))


def _named(text: bytes, directive: str) -> bytes:
    body = text.removeprefix(b"\xef\xbb\xbf")
    return text[: len(text) - len(body)] + os.fsencode(directive) + b"\n" + body
