"""Analyses one unit, and merges what several units found into translated text."""

import os
import pickle
import re
import sys
import threading
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from itertools import groupby
from pathlib import Path

from .analysis import classes, elements, shapes
from .analysis.origins import Origin, Origins
from .analysis.throws import Throws
from .classic.dialects import ClassicEmitter
from .classic.driver import ClassicDriver
from .diagnostics import Diagnostic
from .edits.emitter import COMMON, Emitter, emitter
from .edits.model import Edit, Role, Splice
from .edits.rendering import Renderer
from .edits.rewriter import EditConflict, Rewriter
from .frontend.places import Places
from .frontend.program import Program
from .lint.driver import check_scaffolding
from .plan import fresh_start
from .plan.agreement import agree
from .plan.audit import audit, conflict
from .plan.constant_queries import evaluated_as_constants
from .plan.expansions import expansions_of, with_expansions
from .plan.hoisting import hoisted
from .plan.inactive import report_inactive, unparsed_lines
from .plan.ledger import Ledger
from .plan.model import Findings
from .plan.switches import other_switches, suits, yield_to
from .project.running.library_cache import LibraryCache
from .resources import RUNTIME
from .rules import codes
from .rules.driver import Driver
from .rules.site import Workspace
from .stdlibs.known import texts_for_parse
from .syntax.conditionals import taking_branches
from .targets.facts import target_of
from .targets.fitting import fit_to_target
from .targets.sketches import SUFFIX, with_prototypes
from .units import Style, Translation, Unit, UnitResult

# The rules recurse as deeply as expressions and calls nest. Windows allows no stack of 256 MiB.
_STACK_BYTES, _RECURSION_LIMIT = 255 << 20, 100_000


@contextmanager
def _deep_recursion() -> Iterator[None]:
    """Only for a while: with this limit, a deeply nested JSON file would overflow the main thread's stack."""
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(_RECURSION_LIMIT)
    try:
        yield
    finally:
        sys.setrecursionlimit(usual)


@_deep_recursion()
def analyse(unit: Unit, style: Style) -> UnitResult:
    threading.stack_size(_STACK_BYTES)
    try:
        with ThreadPoolExecutor(1) as deep:
            return deep.submit(_analyse, unit, style).result()
    finally:
        threading.stack_size(0)
        classes.forget()
        shapes.forget()
        elements.has_temporaries.cache_clear()


def _parse(unit: Unit, style: Style) -> Program:
    """It is parsed again if the parse shows that a text must change: a sketch's, or a header's that has our macros."""
    origins = Origins(unit.tree_roots, unit.library_roots)
    as_built = with_prototypes(_parse_with(unit, {})) if unit.path.endswith(SUFFIX) else {}

    def bare(path: str, text: bytes) -> bytes:
        return fresh_start.taken_out(text) if not style.classic and origins(path) is Origin.TREE else text

    texts, prepared = dict(as_built), {unit.path, *(each.path for each in unit.expansions)}
    for path in sorted(prepared):
        written = as_built.get(path) or Path(path).read_bytes()
        text = with_expansions(bare(path, written), (each for each in unit.expansions if each.path == path))
        if text != written:
            texts[path] = text
    program = _parse_with(unit, texts)
    others = (path for path in program.times_read.keys() - prepared if origins(path) is Origin.TREE)
    if changed := {
        path: text for path in sorted(others) if (text := bare(path, program.text(path))) != program.text(path)
    }:
        program = _parse_with(unit, texts | changed)
    built = groupby(unit.built_lines, key=lambda each: each[0])
    decided = {path: taking_branches(program.source(path), [line for _, line in lines]) for path, lines in built}
    return _parse_with(unit, texts | changed, decided) if decided else program


def _parse_with(unit: Unit, texts: Mapping[str, bytes], parsed_as: Mapping[str, bytes] | None = None) -> Program:
    def attempt(arguments: tuple[str, ...]) -> Program:
        replaced = {**texts_for_parse(unit.library_roots), **(parsed_as or {})}
        mode = ("-DDETHROW_NATIVE", "-DDETHROW_PARSING", "-isystem", str(RUNTIME))
        return Program(unit.path, (*arguments, *mode), texts, replaced)

    program = attempt(unit.arguments)
    if program.errors:
        program.excuse_what_gcc_accepts(lambda: attempt((*unit.arguments, "-fdelayed-template-parsing")))
    return attempt(unit.fallback_arguments) if program.errors and unit.fallback_arguments else program


def _standard(arguments: Sequence[str]) -> int:
    names = [match[1] for each in arguments if (match := re.fullmatch(r"-std=\w+\+\+(\w\w)", each))]
    name = names[-1] if names else "17"
    return int(name) if name.isdigit() else {"0x": 11, "1y": 14, "1z": 17}.get(name, 20)


def _analyse(unit: Unit, style: Style) -> UnitResult:
    program = _parse(unit, style)
    programs, diagnostics = [program], set(program.errors)
    findings: list[Findings] = []
    if [each for each in unit.arguments if each.endswith("elide-constructors")][-1:] == ["-fno-elide-constructors"]:
        diagnostics.add(codes.NO_ELISION.at(unit.path))
    origins = Origins(unit.tree_roots, unit.library_roots)
    expansions = tuple(expansions_of(unit.macro_uses, program, origins, for_any_flags=style.other_branches))
    if not diagnostics and not unit.macro_uses:
        findings, workspace = _plan(program, unit, style)
        diagnostics |= workspace.diagnostics | _excused(program) | evaluated_as_constants(program, findings[-1])
        # A converted tree may be built with other switches, so the branches behind them are translated if they parse.
        switches = tuple(other_switches(workspace)) if style.other_branches and not style.classic else ()
        if switches and not (other := _parse(_with_flags(unit, switches), style)).errors:
            more, switched = _plan(other, unit, style)
            yield_to(findings[-1], switched)
            if suits(workspace, switched.findings) and all(each.severity != "error" for each in switched.diagnostics):
                programs.append(other)
                findings += more
                diagnostics |= switched.diagnostics | _excused(other)
    inclusions = tuple(dict.fromkeys(each for parsed in programs for each in parsed.inclusions))
    files = tuple(dict.fromkeys(path for _, path in inclusions))
    return UnitResult(files, inclusions, tuple(sorted(diagnostics)), pickle.dumps(findings), expansions)


def _excused(program: Program) -> set[Diagnostic]:
    return {codes.ONLY_GCC_ACCEPTS.at(each.path, each.line, each.column, text=each.message) for each in program.excused}


def _with_flags(unit: Unit, flags: tuple[str, ...]) -> Unit:
    return replace(unit, arguments=(*unit.arguments, *flags), fallback_arguments=None)


def _plan(program: Program, unit: Unit, style: Style) -> tuple[list[Findings], Workspace]:
    origins = Origins(unit.tree_roots, unit.library_roots)
    files = list(program.times_read)

    def workspace() -> Workspace:
        ledger, target = Ledger(program, origins), target_of(unit.arguments)
        throws = Throws(unit.before_cxx11, allocation_throws=not style.terminate_on_bad_alloc)
        standard, has_overlay = _standard(unit.arguments), bool(unit.library_roots)
        return Workspace(
            program, Places(program), throws, origins, style, standard, unit.before_cxx11, has_overlay, ledger, target
        )

    cache = LibraryCache(unit.library_cache, style, program.skipped)
    library, missing = cache.load([path for path in files if origins(path) is Origin.STANDARD])
    if missing:
        learnt = workspace()
        driver = Driver(learnt)
        driver.read_library(missing)
        driver.finish()
        library += cache.store(missing, learnt.findings)

    own = workspace()
    own.findings.tree_files.update(path for path in files if origins(path) is Origin.TREE)
    if style.check_scaffolding:
        check_scaffolding(own)
    driver = ClassicDriver(own) if style.classic else Driver(own)
    driver.read_program([path for path in files if origins(path).is_read_whole])
    fit_to_target(own, driver.analysed)
    driver.finish()
    return [*library, own.findings], own


@_deep_recursion()
def merge(results: Sequence[UnitResult], style: Style) -> Translation:
    findings: list[Findings] = [each for result in results for each in pickle.loads(result.findings)]
    tree_files = {path for each in findings for path in each.tree_files}
    prepared = {path: text for each in findings for path, text in each.texts.items()}
    dialect = ClassicEmitter(style.dialect, style.template_folders) if style.classic else None

    def emitter_for(path: str) -> Emitter:
        if path in tree_files:
            return dialect or emitter(style.dialect, style.template_folders)
        return emitter(COMMON, style.template_folders)

    render = Renderer(emitter_for, cache(lambda path: prepared[path] if path in prepared else Path(path).read_bytes()))
    agreement = agree(findings, render)
    audited = audit(agreement, render)
    diagnostics = audited.diagnostics + (report_inactive(findings) if style.other_branches else [])
    splices = _splices(hoisted(agreement.edits, render.read), findings, render)
    rewriter, texts = Rewriter(splices, emitter_for, render.read), {}
    for path in splices.keys() | prepared.keys():
        try:
            text = rewriter.rewrite(path)
        except EditConflict as clash:
            diagnostics.append(conflict(clash.first, clash.second, render.read))
            continue
        if path in prepared:
            original = Path(path).read_bytes()
            text = fresh_start.put_back(original, prepared[path], text, _never_seen(path, findings))
            if text == original:
                continue
        is_named = style.name_originals and path in tree_files
        texts[path] = _named(text, emitter_for(path)("line", number=1, file=path)) if is_named else text
    return Translation(
        texts, tuple(sorted(set(diagnostics))), tuple(sorted(audited.macro_uses)), unparsed_lines(findings)
    )


def _splices(edits: list[Edit], findings: Sequence[Findings], render: Renderer) -> dict[str, list[Splice]]:
    """By file. One that has any gets the runtime's #include too."""
    splices: dict[str, list[Splice]] = defaultdict(list)
    for splice in map(render, edits):
        if splice:
            splices[splice.path].append(splice)
    for path, include in {path: edit for unit in findings for path, edit in unit.includes.items()}.items():
        lacks_it = path in splices and all(each.role != Role.INCLUDE or each.subject for each in splices[path])
        if lacks_it and (splice := render(include)):
            splices[path].append(splice)
    return dict(splices)


def _never_seen(path: str, findings: Sequence[Findings]) -> list[tuple[int, int]]:
    first, *others = (each.unseen[path] for each in findings if path in each.unseen)
    for ranges in others:
        first = [(max(a, c), min(b, d)) for a, b in first for c, d in ranges if max(a, c) < min(b, d)]
    return first


def _named(text: bytes, directive: str) -> bytes:
    body = text.removeprefix(b"\xef\xbb\xbf")
    return text[: len(text) - len(body)] + os.fsencode(directive) + b"\n" + body
