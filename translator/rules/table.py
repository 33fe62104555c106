"""Which rule answers each kind of obligation."""

from collections.abc import Callable
from typing import Any

from ..analysis import obligations as due
from ..plan.macro_uses import note_meanings
from ..plan.model import Outcomes
from .classes import description
from .keywords import (
    constructor_try,
    coroutines,
    deletions,
    new_expressions,
    replaced_new,
    specifications,
    throw,
    try_blocks,
    type_queries,
)
from .locals import (
    arrays,
    blocks,
    declaring_macros,
    finished_objects,
    parameters,
    range_loops,
    statement_headers,
    volatiles,
)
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
from .unnamed import arguments, captures, lists, member_defaults, temporaries

Rule = Callable[[Any, Site], Outcomes]


RULES: dict[type, Rule] = {
    due.Local: blocks.cover_local,
    due.OtherDeclaration: declaring_macros.note_other_declaration,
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
    due.MemberDefault: member_defaults.check_default,
    due.UnknownOwner: temporaries.report_unknown_owner,
    due.Arguments: arguments.cover_arguments,
    due.Captures: captures.cover_captures,
    due.ListElements: lists.cover_list,
    due.Elements: aggregates.cover_elements,
    due.ImplicitCall: implicit_calls.cover_implicit_call,
    due.PartsInWindow: implicit_calls.cover_parts_in_window,
    due.Construction: constructors.cover_construction,
    due.ImplicitConstruction: implicit_constructors.cover_implicit_construction,
    due.Destruction: destructors.cover_destruction,
    due.PartsDestruction: markers.cover_parts_destruction,
    due.Bindings: markers.note_bindings,
    due.VirtualBases: virtual_bases.note_namesakes,
    due.Coroutine: coroutines.check_coroutine,
    due.PartList: description.list_parts,
    due.WrittenClass: description.describe_class,
    due.UsedClass: description.describe_used_class,
    due.Volatiles: volatiles.cover_volatiles,
    due.Allocation: new_expressions.cover_allocation,
    due.Deletion: deletions.cover_deletion,
    due.OwnDeallocation: deletions.note_deallocation,
    due.TryBlock: try_blocks.cover_try_block,
    due.Throw: throw.cover_throw,
    due.DefaultedBarrier: specifications.report_defaulted,
    due.Barrier: specifications.cover_specification,
    due.ConstructorTry: constructor_try.cover_constructor_try,
    due.TypeQuery: type_queries.cover_type_query,
    due.LambdaBarrier: specifications.cover_lambda,
    due.OwnFunctions: replaced_new.supply_nothrow_forms,
}
