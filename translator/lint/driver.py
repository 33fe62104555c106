"""Runs the checks over one unit."""

from ..analysis.origins import Origin
from ..frontend.kinds import Kind
from ..rules.site import Site, Workspace
from .callbacks import without_stored_callbacks
from .classes import check_call, check_class
from .functions import check_constructor, check_destructor
from .guards import check_guards
from .reach import Reach
from .volatiles import check_volatiles
from .written import has_written_body


def check_scaffolding(workspace: Workspace) -> None:
    if not any(workspace.origins(path) is Origin.RUNTIME for _, path in workspace.program.inclusions):
        return
    site, reach = Site(without_stored_callbacks(workspace), Origin.TREE), Reach(workspace)
    for record in reach.classes:
        check_class(site, record)
    for function in reach.called:
        if function.kind == Kind.CONSTRUCTOR and function.owner and workspace.origin_of(function.owner) is Origin.TREE:
            check_call(site, function)
    for definition in reach.definitions:
        function, owner = definition.function, definition.function.owner
        check_guards(site, definition)
        check_volatiles(site, definition.body, definition.parameters)
        if function.kind == Kind.CONSTRUCTOR and owner and has_written_body(site, function):
            check_constructor(site, definition, owner)
        elif function.kind == Kind.DESTRUCTOR and owner and has_written_body(site, function):
            check_destructor(site, definition, owner)
