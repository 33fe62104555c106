"""The ways in which a function is defined and reached: by name, as an operator, or through the library."""

from dataclasses import dataclass

from ..tree import mark
from .model import Class, Function, Scope

# Each operator's name, its number of parameters if that is fixed, and its call.
OPERATORS = (
    ("operator()", None, "{object}({arguments})"),
    ("operator[]", 1, "{object}[({arguments})]"),
    ("operator%", 1, "({object} % ({arguments}))"),
    ("run", None, "Through<{kind}>{{{object}}}->run({arguments})"),
)


@dataclass(frozen=True)
class Signature:
    result: str
    parameters: list[str]
    default: str  # Of the last parameter, with its `=`; or "".
    promise: str

    def head(self, name: str, qualifier: str = "", with_default: bool = True) -> str:
        listed = ", ".join(self.parameters) + self.default * with_default
        return f"{self.result} {name}({listed}){qualifier}{self.promise}"


def free_function(scope: Scope, name: str, signature: Signature, body: str) -> str:
    """Defines it, and returns the pattern of a call."""
    unit, head = scope.unit, signature.head(name)
    if scope.in_template:
        text = f"template <class T> {head} {body}\n"
    elif unit.is_split and scope.chance(0.7):
        text = f"{head};\n" + scope.in_some_unit(f"{signature.head(name, with_default=False)} {body}\n")
    else:
        text = f"{'inline ' if unit.is_split else scope.choose(('', 'static ', 'inline '))}{head} {body}\n"
    unit.definitions.append(mark("", text))
    return name + "{template}({arguments})"


def member_operator(scope: Scope, name: str, signature: Signature, body: str) -> str:
    fitting = [
        each for each in OPERATORS if each[1] is None or (len(signature.parameters), signature.default) == (1, "")
    ]
    operator, _, call = scope.choose(fitting)
    head, opening = signature.head(operator, " const"), "template <class T> " * scope.in_template
    kind = name + "{template}"
    made = f"{kind}()"
    if scope.chance(0.4):
        base = scope.name("B")
        text = f"{opening}struct {base} {{\nvirtual {head} = 0;\n}};\n"
        derived = f"{name} : {base}{'<T>' * scope.in_template}"
        text += f"{opening}struct {derived} {{\nQuiet state;\n{head} override {body}\n}};\n"
        kind = base + "{template}"
        made = f"static_cast<const {kind}&>({made})"
    else:
        text = f"{opening}struct {name} {{\nQuiet state;\n{head} {body}\n}};\n"
    scope.unit.definitions.append(mark("", text))
    return call.replace("{object}", made).replace("{kind}", kind)


def spelled_type(kind: Class | None, passing: str) -> str:
    return "int" if not kind else f"const {kind.name}&" if passing == "const&" else kind.name + passing


def indirect_call(scope: Scope, function: Function, callee: str, types: str, arguments: str) -> str:
    """Calls a free function with all its arguments, and not by its name alone."""
    result = function.result.name if isinstance(function.result, Class) else function.result
    rest = f", {arguments}" * bool(arguments)
    forms = [f"opaque(&{callee})({arguments})"]
    if scope.has("library"):
        forms += [f"(std::function<{result}({types})>(&{callee})({arguments}))"] * 2
        if all(passing != "&&" and (not kind or kind.copyable) for kind, passing in function.parameters):
            forms.append(f"std::bind(&{callee}{rest})()")
        if scope.unit.standard >= 17:
            forms += [f"std::invoke(&{callee}{rest})", f"std::apply(&{callee}, std::forward_as_tuple({arguments}))"]
    return scope.choose(forms)


def instantiate(scope: Scope, declaration: str) -> None:
    """Perhaps instantiates it explicitly. Only its first use may, as the other unit must be told before any."""
    unit = scope.unit
    if declaration not in unit.instances and scope.chance(0.4, "instantiation"):
        promise = f"extern template {declaration};\n" * unit.is_split
        unit.definitions.append(mark("", promise + scope.in_some_unit(f"template {declaration};\n")))
    unit.instances.add(declaration)
