"""Whether a throw can leave something built within an object that is being initialised."""

from ..analysis.classes import needs_destruction
from ..analysis.origins import Origin
from ..analysis.parts import builder, parts_at_risk, parts_of
from ..frontend.functions import Function
from ..frontend.kinds import AGGREGATES, CALLS, CONSTRUCTS, Kind
from ..frontend.nodes import Node
from ..lint.functions import own_returns
from ..rules.site import Site


class Unfinished:
    """Only the user's code counts: a library's is translated with guards, which work wherever the object is."""

    def __init__(self, site: Site) -> None:
        self._site, self._throws = site, site.throws
        self._functions: dict[Function, bool] = {}

    def __call__(self, value: Node) -> bool:
        if value.is_dependent or not needs_destruction(value.type) or not self._throws(value):
            return False
        node = builder(value)
        if node.kind in AGGREGATES:
            built = next((index for index, each in enumerate(node.children) if needs_destruction(each.type)), 0)
            later = node.children[built + (not node.type.is_array or len(node.children) > 1) :]
            return any(map(self._throws, later)) or any(map(self, node.children))
        if node.kind == Kind.CONDITIONAL:
            return any(map(self, node.children[1:]))
        if node.type.is_array or node.kind == Kind.LAMBDA:
            return True
        if node.kind not in CALLS or not self._throws.itself(node):
            return False
        function = node.function
        return function is None or (function.is_virtual and node.is_virtual_call) or self._function(function)

    def _function(self, function: Function) -> bool:
        if function not in self._functions:
            self._functions[function] = False
            self._functions[function] = self._judge(function)
        return self._functions[function]

    def _judge(self, function: Function) -> bool:
        definition, owner = function.definition, function.owner
        is_own = self._site.workspace.origin_of(function) is Origin.TREE
        if function.kind != Kind.CONSTRUCTOR or owner is None:
            return any(map(self.result, own_returns(definition.body))) and is_own if definition else is_own
        if definition is None:
            return is_own and any(needs_destruction(each.type) for each in (*owner.bases, *owner.fields))
        if any(self(each.value) for each in definition.initializers):
            return True
        delegates = any(each.is_delegation for each in definition.initializers)
        parts = parts_of(definition, owner)
        in_body = self._throws(definition.body) and (delegates or any(part.is_destroyed for part in parts))
        return is_own and (in_body or bool(parts_at_risk(parts, self._throws)))

    def result(self, statement: Node) -> bool:
        """A local that is returned may be built where the result goes."""
        if not statement.children:
            return False
        local = returned_local(statement)
        return self(statement.children[0]) or bool(local and (throws_in_scope(self._site, local) or self._local(local)))

    def _local(self, variable: Node) -> bool:
        return variable.initializer is not None and self(variable.initializer)


def returned_local(statement: Node) -> Node | None:
    value = statement.children[0].spelled()
    name = value.children[0].spelled() if value.kind in CONSTRUCTS and value.children else None
    if name is None or name.kind != Kind.NAME or name.type.unqualified is not value.type.unqualified:
        return None
    declarations = (each for above in statement.ancestors() for each in above.children if each.kind == Kind.DECLARATION)
    variables = (each for declaration in declarations for each in declaration.children if each.kind == Kind.VARIABLE)
    found = next((each for each in variables if each.identity == name.identity), None)
    return found if found and found.is_automatic and needs_destruction(found.type) else None


def throws_in_scope(site: Site, variable: Node) -> bool:
    """May anything throw while this local is alive? Its own return does not count, since that copies nothing."""
    child = variable
    for above in variable.ancestors():
        later = above.children[above.children.index(child) + 1 :]
        if above.kind in (Kind.DECLARATION, Kind.LABEL, Kind.CASE, Kind.DEFAULT):
            if any(map(site.throws, later)):
                return True
            child = above
        else:
            scope = later if above.kind == Kind.BLOCK else [each for each in above.children if each is not child]
            return any(site.throws(each) and not _only_returns(each, variable) for each in scope)
    return False


def _only_returns(statement: Node, variable: Node) -> bool:
    if statement.kind != Kind.RETURN or not statement.children or returned_local(statement) is not variable:
        return False
    body = next((each for each in statement.ancestors() if not each.parent or each.parent.kind == Kind.LAMBDA), None)
    return body is not None and list(own_returns(body)) == [statement]
