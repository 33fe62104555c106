"""Reports each call that leads, through the standard library's inline code, to what this target cannot do.

std::filesystem::file_size(path);   ->   DT240, since the compiled function's throw would end the program
"""

from collections.abc import Iterable

from ..frontend.functions import Function
from ..frontend.kinds import CALLS
from ..frontend.nodes import Node
from ..frontend.types import Specification
from ..rules.site import Site
from ..stdlibs import compiled
from . import codes
from .facts import Target


class LibraryCalls:
    def __init__(self, site: Site, target: Target, has_overlay: bool) -> None:
        self._site, self._target, self._has_overlay = site, target, has_overlay
        self._adopts = target.adopts_throws and has_overlay
        self._culprits: dict[Function, Function | None] = {}

    def check(self, call: Node) -> None:
        function = call.function
        if function is None:
            return
        if function.name == "name" and compiled.GIVES_TYPE_NAME.search(function.usr):
            self._check_name(call)
        elif not self._target.joins_unwinder and (culprit := self._culprit(function)):
            if self._needs_overlay(culprit):
                self._site.report(codes.NEEDS_OVERLAY, call, name=function.name)
            else:
                consequence = "may leak what that function holds" if self._adopts else "ends the program"
                self._site.report(codes.COMPILED_THROW, call, name=culprit.name, consequence=consequence)

    def _check_name(self, call: Node) -> None:
        if not self._target.has_type_names and not self._target.has_name_table:
            self._site.report(codes.NO_NAME, call, consequence="this one is empty")
        elif not self._target.has_type_names and not self._has_overlay:
            self._site.report(codes.NEEDS_OVERLAY, call, name="name")

    def _culprit(self, function: Function) -> Function | None:
        """The compiled function that it is, or calls. The user's own functions are checked where they stand."""
        if function not in self._culprits:
            self._culprits[function] = None
            if not self._site.workspace.origin_of(function).is_read_whole:
                self._culprits[function] = self._find_culprit(function)
        return self._culprits[function]

    def _find_culprit(self, function: Function) -> Function | None:
        definition = function.definition
        if definition is None:
            return function if self._needs_overlay(function) or self._throws_badly(function) else None
        if function.specification is Specification.NOTHROW:
            return None
        roots = (definition.body, *(each.value for each in definition.initializers))
        return next(filter(None, map(self._culprit, _callees(roots))), None)

    def _needs_overlay(self, function: Function) -> bool:
        return not self._has_overlay and compiled.REPLACED.search(function.usr) is not None

    def _throws_badly(self, function: Function) -> bool:
        if function.specification is Specification.NOTHROW or compiled.TAKES_ERROR_CODE.search(function.usr):
            return False
        patterns = (compiled.THROWS_WHILE_HOLDING, *(() if self._adopts else (compiled.THROWS,)))
        return any(each.search(function.usr) for each in patterns)


def _callees(roots: Iterable[Node]) -> Iterable[Function]:
    return filter(None, (node.function for root in roots for node in root.walk() if node.kind in CALLS))
