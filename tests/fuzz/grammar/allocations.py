"""Every form of `new`. Each result gets an owner before anything else can throw."""

from dataclasses import replace

from .forms import STATEMENTS, any_class, arguments, block, integer, values
from .model import LOUD, Class, Scope, Variable


def new(scope: Scope, kind: Class, placement: str = "") -> str:
    given = arguments(scope, kind)
    return f"new {placement}{kind.name}{scope.choose(('', '()', '{}')) if given == '{}' else given}"


@STATEMENTS.form(3, "new")
def owned(scope: Scope) -> str:
    kind, name = any_class(scope), scope.name("o")
    made = new(scope, kind)
    if bases := [base for base in kind.convertible_to() if base.polymorphic]:
        kind = scope.choose([kind, *bases])
    scope.variables.append(Variable(f"(*{name}.p)", kind, local=False))
    return f"Owner<{kind.name}> {name}({made});"


@STATEMENTS.form(1.2, "new")
def deleted(scope: Scope) -> str:
    kind = LOUD if scope.has("throwing-destructors") and scope.corner() else any_class(scope)
    name = scope.name("p")
    return f"{kind.name}* {name} = {new(scope, kind)};\ndelete {name};"


@STATEMENTS.form(0.8, "new", "try", "rethrow")
def deleted_by_handler(scope: Scope) -> str:
    kind, name = any_class(scope), scope.name("p")
    work = block(replace(scope, result=None, jumps=()), 2)
    cleanup = f"catch (...) {{\ndelete {name};\nthrow;\n}}"
    return f"{kind.name}* {name} = {new(scope, kind)};\ntry {work} {cleanup}\ndelete {name};"


@STATEMENTS.form(0.6, "new", "parameters")
def owner_as_argument(scope: Scope) -> str:
    first, second = any_class(scope), any_class(scope)
    if scope.unit.standard < 17:  # The arguments' evaluations could interleave, and leak.
        return f"consume(Owner<{first.name}>({new(scope, first)}));"
    return f"consume(Owner<{first.name}>({new(scope, first)}), Owner<{second.name}>({new(scope, second)}));"


@STATEMENTS.form(1.5, "new", "arrays")
def array(scope: Scope) -> str:
    kind, name = any_class(scope, lambda kind: kind.weight <= 4), scope.name("p")
    if scope.chance(0.3):
        shape = f"[3]{{{values(scope, kind, scope.between(2, 3))}}}"
    else:
        shape = f"[{scope.choose(('2', '3', f'{integer(scope)} % 3 + 1'))}]{scope.choose(('', '', '()'))}"
    # A statement of its own: g++ destroys the elements twice if the same full-expression throws later.
    return f"{kind.name}* {name} = new {kind.name}{shape};\nArrayOwner<{kind.name}> {scope.name('o')}{{{name}}};"


@STATEMENTS.form(0.8, "new")
def in_buffer(scope: Scope) -> str:
    kind, buffer = any_class(scope), scope.name("b")
    storage = f"alignas({kind.name}) unsigned char {buffer}[sizeof({kind.name})];"
    return f"{storage}\nPlaced<{kind.name}> {scope.name('o')}{{::{new(scope, kind, f'({buffer}) ')}}};"


@STATEMENTS.form(0.6, "new")
def in_pool(scope: Scope) -> str:
    kind = any_class(scope)
    made = new(scope, kind, f"(Pool{{{scope.between(1, 9)}}}, {integer(scope)}) ")
    return f"Pooled<{kind.name}> {scope.name('o')}{{::{made}}};"


@STATEMENTS.form(0.5, "new")
def nothrow(scope: Scope) -> str:
    kind = any_class(scope, lambda kind: not kind.allocates)
    return f"Owner<{kind.name}> {scope.name('o')}({new(scope, kind, '(std::nothrow) ')});"


@STATEMENTS.form(0.2, "new", since=17)
def over_aligned(scope: Scope) -> str:
    return f"traced_aligned_heap();\nOwner<Wide> {scope.name('o')}(new Wide({integer(scope)}));"
