"""One whole program for each seed."""

from dataclasses import dataclass
from random import Random

from .grammar.casts import inspectors
from .grammar.forms import leaf, statement
from .grammar.model import Scope, Unit
from .support import support_for
from .tree import Node, indent, mark, optional, parse

STANDARDS = (11, 14, 17, 20)
SCENARIOS = 2
SCENARIO_FUEL = 9
# Each calls std::terminate. None holds a traced object, as the standard leaves open which would be destroyed.
FATAL_ENDINGS = (
    "void fatal() noexcept { fail(); }",
    "void fatal() { []() noexcept { fail(); }(); }",
    "struct Fatal { ~Fatal() { fail(); } };\nvoid fatal() { Fatal object; }",
    "struct Fatal { int n; Fatal() noexcept : n(fail()) {} };\nvoid fatal() { Fatal object; }",
    "struct Fatal { ~Fatal() noexcept(false) { fail(); } };\nvoid fatal() { Fatal object; fail(); }",
)


@dataclass(frozen=True)
class Program:
    seed: int
    standard: int
    tree: Node

    def source(self) -> str:
        # Programs are translated together, and two in one tree must not define the same name differently.
        space = f"seed_{self.seed}"
        own = f"namespace {space} {{\n{indent(self.tree.text())}}}\n\nint main() {{ {space}::start(); }}\n"
        return f"// std: c++{self.standard}\n{support_for(own)}\n\n{own}"


def scenario(unit: Unit) -> str:
    """Defines a function, and returns the statement that sweeps it."""
    scope = Scope(unit, result="void")
    unit.fuel = SCENARIO_FUEL
    body = statement(scope) + statement(scope)
    while unit.fuel > 0 and len(scope.variables) < 6:
        body += statement(scope)
        unit.fuel -= 1
    name = scope.name("f")
    unit.definitions.append(mark("", f"void {name}() {{\n{body}}}\n"))
    return optional(f'sweep("{name}", {name});\n')


def generate(seed: int, without: frozenset[str] = frozenset()) -> Program:
    random = Random(seed)
    unit = Unit(random, random.choice(STANDARDS), without)
    scope, last = Scope(unit), ""
    if scope.chance(0.05, "terminate"):
        unit.without |= {"statics"}  # They would never be destroyed.
        unit.definitions.append(optional(f"int fail() {{ throw 1; }}\n{random.choice(FATAL_ENDINGS)}\n"))
        last = optional('expect_terminate();\ntry { fatal(); } catch (...) { note("not terminated"); }\n')
    sweeps = "".join(scenario(unit) for _ in range(SCENARIOS))
    if scope.chance(0.1, "statics"):
        # No generated class: its constructor could throw of its own accord, with no handler.
        unit.definitions.append(optional(f"{leaf(scope).name} {scope.name('v')};\n"))
    code = "".join(unit.definitions) + inspectors(unit)
    # The rest use the library's own operator new, where only a sanitizer sees a leak.
    heap = optional("traced_heap();\n") if "new " in code and scope.chance(0.85) else ""
    ending = optional('note("run exit");\n')
    return Program(seed, unit.standard, parse(f"{code}void start() {{\n{heap}{sweeps}{ending}{last}}}\n"))
