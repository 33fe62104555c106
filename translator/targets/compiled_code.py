"""Reports what untranslated code could do to translated frames, on a target where the runtime cannot follow it.

pool_run([] { throw Full(); });   ->   DT230, since the throw would skip the pool's destructors and handlers
longjmp(buffer, 1);               ->   DT231, since the try blocks that it leaves would stay linked
pthread_exit(nullptr);            ->   DT232, since the thread's objects would not be destroyed
"""

from ..analysis.classes import ancestors
from ..analysis.origins import Origin
from ..analysis.throws import without_parentheses
from ..frontend.declarations import Record
from ..frontend.functions import Function
from ..frontend.kinds import CALLS, Kind
from ..frontend.nodes import Node
from ..rules.site import Site
from ..stdlibs import compiled
from . import codes
from .facts import Target


def check_call(site: Site, target: Target, call: Node) -> None:
    function = call.function
    if function is None:
        return
    if function.has_c_linkage:
        if function.name in compiled.LONG_JUMPS and not target.watches_longjmp:
            site.report(codes.LONG_JUMP, call)
        elif function.name in compiled.ENDS_THREAD and target.ends_threads_by_unwinding and not target.joins_unwinder:
            site.report(codes.THREAD_ENDS, call, name=function.name)
    elif not target.joins_unwinder and _is_compiled(site, function) and _hands_over_a_throw(site, call):
        site.report(codes.CALLBACK, call, name=function.name)


def _hands_over_a_throw(site: Site, call: Node) -> bool:
    return any(_may_throw_when_called(site, each) for each in call.arguments)


def _is_compiled(site: Site, function: Function) -> bool:
    """The tree's own functions are translated in other units, and the standard library has a check of its own."""
    is_elsewhere = function.definition is None and not function.is_defaulted and not function.pattern.definition
    is_others = is_elsewhere and site.workspace.origin_of(function) in (Origin.LIBRARY, Origin.FOREIGN)
    return is_others and not compiled.IS_STANDARD.match(function.usr)


def _may_throw_when_called(site: Site, argument: Node) -> bool:
    """Is it code that the callee can run: a function, a callable object, or an object with virtual functions?

    Where the argument shows the function or lambda that it wraps, as in a std::function, that decides.
    """
    shown = [
        site.throws.function(named) if named else _lambda_may_throw(site, node)
        for node in argument.walk()
        if (named := _named_function(node)) or node.kind == Kind.LAMBDA
    ]
    if shown:
        return any(shown)
    value = without_parentheses(argument).type
    type_ = value.pointee if value.is_pointer else value
    if type_.is_function:
        return not type_.is_nothrow_function
    return type_.record is not None and any(_is_entry(site, each) for each in _methods(type_.record))


def _lambda_may_throw(site: Site, node: Node) -> bool:
    """A generic lambda's class lists no call operator."""
    operators = [each for each in node.type.record.methods if each.name == "operator()"] if node.type.record else []
    return any(map(site.throws.function, operators)) if operators else site.throws(node.children[-1])


def _named_function(node: Node) -> Function | None:
    """One that is named, and not called."""
    if node.kind != Kind.NAME:
        return None
    above = next((each for each in node.ancestors() if each.kind != Kind.IMPLICIT_CAST), None)
    return None if above and above.kind in CALLS and above.function is node.function else node.function


def _methods(record: Record) -> list[Function]:
    return [method for each in (record, *ancestors(record)) for method in each.methods]


def _is_entry(site: Site, method: Function) -> bool:
    is_override = method.is_virtual and site.workspace.origin_of(method) is Origin.TREE
    return (is_override or method.name == "operator()") and site.throws.function(method)
