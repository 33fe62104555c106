"""Fits one unit to its target: the overlay's edits that depend on it, and a diagnostic for whatever it cannot do."""

from collections.abc import Sequence
from itertools import product

from ..analysis.classes import ancestors
from ..analysis.origins import Origin
from ..frontend.functions import Definition
from ..frontend.kinds import CALLS, Kind
from ..frontend.nodes import Node
from ..rules.site import Site, Workspace
from ..stdlibs import compiled
from ..stdlibs.hooks import note_replacement
from ..stdlibs.known import is_configuration
from ..stdlibs.libstdcxx import use_stream_templates
from . import codes
from .compiled_code import check_call
from .facts import Target
from .library_calls import LibraryCalls
from .tasks import shared_context


def fit_to_target(workspace: Workspace, definitions: Sequence[Definition]) -> None:
    """`definitions` are all the functions that were analysed."""
    target = workspace.target
    site, program = Site(workspace, Origin.TREE), workspace.program
    own = [each for each in definitions if workspace.origin_of(each).is_read_whole]
    configurations = [path for path in program.times_read if is_configuration(path)]
    in_overlay = [path for path in configurations if workspace.origins(path) is Origin.STANDARD]
    if target.joins_unwinder and any(each.name == compiled.VERBOSE_TERMINATE for each in own):
        for path in in_overlay:
            note_replacement(site, program.source(path), "UNWINDER")
    if target.joins_unwinder and target.watches_longjmp:
        return
    if not target.can_jump:
        workspace.diagnostics.add(codes.NO_JUMP.at(program.path))
    if not target.has_context_for_each_task and (complaint := shared_context(workspace)):
        workspace.diagnostics.add(complaint)
    if not target.joins_unwinder:
        use_stream_templates(site)
        for path, what in product(in_overlay, _replaced_by(own)):
            note_replacement(site, program.source(path), what)

    calls = LibraryCalls(site, target, has_overlay=in_overlay == configurations)
    for definition in own:
        if not target.shares_context_between_libraries:
            _check_export(site, definition)
        for root in (definition.body, *(each.value for each in definition.initializers)):
            for node in root.walk():
                if node.kind in CALLS:
                    calls.check(node)
                    check_call(site, target, node)
                elif node.kind == Kind.VARIABLE:
                    _check_variable(site, target, node)


def _replaced_by(definitions: Sequence[Definition]) -> set[str]:
    names = {each.name for each in definitions if each.function.kind == Kind.FUNCTION}
    owners = {each.owner for each in definitions if each.owner}
    kinds = {
        "NEW": not names.isdisjoint(compiled.REPLACEABLE_OPERATORS),
        "FACET": any(base.name == compiled.FACET for owner in owners for base in ancestors(owner)),
        "UNWINDER": any(map(compiled.UNWINDER_ENTRIES.fullmatch, names)),
    }
    return {kind for kind, is_replaced in kinds.items() if is_replaced}


def _check_export(site: Site, definition: Definition) -> None:
    if definition.is_exported_from_dll and not definition.is_inline and site.throws.function(definition.function):
        site.report(codes.THROW_FROM_DLL, definition)


def _check_variable(site: Site, target: Target, variable: Node) -> None:
    if variable.parent and variable.parent.kind == Kind.HANDLER:
        caught = variable.type.pointee.record or variable.type.record
        if target.has_unwinder and not target.has_type_names and caught and caught.name == compiled.BAD_ALLOC:
            site.report(
                codes.NO_NAME, variable, consequence="this handler misses what the compiled operator new throws"
            )
    elif (
        not (target.retries_statics or variable.is_automatic)
        and variable.initializer
        and site.throws(variable.initializer)
    ):
        site.report(codes.STATIC_NOT_RETRIED, variable)
