"""Finds the constant expressions that ask for an object's dynamic type, which the runtime can learn only by running.

Only the compiler knows what it evaluates, so it parses the unit again with each such operand made non-constant.
"""

from typing import cast

from ..diagnostics import Diagnostic
from ..frontend.program import Program
from ..rules import codes
from ..rules.keywords.type_queries import RUN_TIME_OPERANDS
from ..syntax.source import Position
from .model import Findings


def evaluated_as_constants(program: Program, findings: Findings) -> set[Diagnostic]:
    starts = findings.tally.meanings.pop(RUN_TIME_OPERANDS, ())
    insertions = [(cast(Position, start), b"__builtin_trap(), ") for start in starts]
    errors = program.errors_with(insertions, "-Wno-invalid-constexpr") if insertions else []
    return {codes.NOT_CONSTANT.at(each.path, each.line, each.column) for each in errors}
