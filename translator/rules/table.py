"""Which rule answers each kind of obligation."""

from collections.abc import Callable
from typing import Any

from ..analysis import obligations as due
from ..frontend.kinds import Kind
from ..plan.macro_uses import note_meanings
from ..plan.model import Covered, Outcomes
from . import coroutines
from .classes.description import list_parts
from .keywords import (
    constructor_try,
    deletions,
    inlining,
    new_expressions,
    specifications,
    throw,
    try_blocks,
    type_queries,
)
from .locals import allocas, arrays, blocks, finished_objects, parameters, range_loops, statement_headers, volatiles
from .partly_built import (
    aggregates,
    constructors,
    destructors,
    implicit_calls,
    implicit_constructors,
    markers,
    virtual_bases,
)
from .site import Site
from .unnamed import arguments, captures, lists, temporaries

Rule = Callable[[Any, Site], Outcomes]


def _recording(act: Callable[[Any, Site], object]) -> Rule:
    def rule(obligation: Any, site: Site) -> Outcomes:
        act(obligation, site)
        yield Covered()

    return rule


def _constructor_try(it: due.ConstructorTry, site: Site) -> None:
    if not site.is_instance or not site.origin.is_read_whole:
        constructor_try.rewrite_constructor_try(site, it.definition)


def _try_block(it: due.TryBlock, site: Site) -> Outcomes:
    try_blocks.check_try(site, it.node)
    yield inlining.allow_jump(site, it.node)


def _kept_across_jump(it: due.Volatiles, site: Site) -> Outcomes:
    volatiles.escape_locals(site, it.node, list(it.parameters), list(it.try_blocks))
    yield from allocas.keep_allocas(site, it.node, it.try_blocks)
    yield Covered()


def _type_query(it: due.TypeQuery, site: Site) -> None:
    if it.node.kind == Kind.TYPEID:
        type_queries.check_typeid(site, it.node)
    else:
        type_queries.check_keyword(site, it.node, b"dynamic_cast")


def _lambda_barrier(it: due.LambdaBarrier, site: Site) -> None:
    if barrier := specifications.barrier_of_lambda(site, it.node):
        specifications.add_barrier(site, it.node.children[-1], barrier)


RULES: dict[type, Rule] = {
    due.Local: blocks.cover_local,
    due.LeftByDestructor: finished_objects.cover_left,
    due.StaticInitialisation: blocks.check_constant,
    due.HeaderVariables: statement_headers.cover_header,
    due.RangeLoop: range_loops.cover_loop,
    due.LoopTemporary: range_loops.report_loop_temporary,
    due.Parameters: parameters.cover_parameters,
    due.ArrayCopy: arrays.cover_array_copy,
    due.ArrayDestruction: arrays.cover_array_destruction,
    due.FullExpression: note_meanings,
    due.Temporary: temporaries.cover_temporary,
    due.ExtendedTemporary: temporaries.cover_extended,
    due.DirectInitialiser: temporaries.protect_initialiser,
    due.UnknownOwner: temporaries.report_unknown_owner,
    due.Arguments: arguments.cover_arguments,
    due.Captures: captures.cover_captures,
    due.ListElements: lists.cover_list,
    due.Elements: aggregates.cover_elements,
    due.ImplicitCall: implicit_calls.cover_implicit_call,
    due.Construction: constructors.cover_construction,
    due.ImplicitConstruction: implicit_constructors.cover_implicit_construction,
    due.Destruction: destructors.cover_destruction,
    due.PartsDestruction: markers.cover_parts_destruction,
    due.Bindings: markers.note_bindings,
    due.VirtualBases: virtual_bases.note_namesakes,
    due.Coroutine: coroutines.check_coroutine,
    due.PartList: _recording(lambda it, site: list_parts(site, it.record)),
    due.Volatiles: _kept_across_jump,
    due.Allocation: new_expressions.cover_allocation,
    due.Deletion: deletions.cover_deletion,
    due.OwnDeallocation: deletions.note_deallocation,
    due.TryBlock: _try_block,
    due.Throw: _recording(lambda it, site: throw.check_throw(site, it.node, set(it.movable))),
    due.Barrier: _recording(lambda it, site: specifications.enforce_specification(site, it.definition)),
    due.ConstructorTry: _recording(_constructor_try),
    due.TypeQuery: _recording(_type_query),
    due.LambdaBarrier: _recording(_lambda_barrier),
}
