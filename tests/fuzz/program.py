"""One whole program for each seed."""

from dataclasses import dataclass
from random import Random

from .files import dealt, in_unit, joined
from .grammar.casts import inspectors
from .grammar.forms import leaf, statement
from .grammar.model import Scope, Unit
from .support import support_for
from .tree import Node, indent, mark, optional, parse

STANDARDS = (11, 14, 17, 20)
SCENARIOS = 2
SCENARIO_FUEL = 9
LIBRARY_CHANCE, SPLIT_CHANCE = 0.55, 0.35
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

    @property
    def name(self) -> str:
        """Programs are translated together, and two in one tree must not define the same name differently."""
        return f"seed_{self.seed}"

    def _enclosed(self, code: str) -> str:
        return f"\nnamespace {self.name} {{\n{indent(code)}}}\n"

    def parts(self) -> dict[str, str]:
        """Its own text, for the header and for each unit."""
        text = self.tree.text()
        own = dealt(text) if dealt(text)["other"] else {"main": joined(text)}
        return {part: self._enclosed(code) for part, code in own.items()}

    def files(self) -> dict[str, str]:
        """One file, or a header and two units."""
        name, text = self.name, self.tree.text()
        first, start = f"// std: c++{self.standard}\n", f"\nint main() {{ {name}::start(); }}\n"
        support, own = support_for(text + start), self.parts()
        if "other" not in own:
            return {f"{name}.cpp": f"{first}{joined(support)}{own['main']}{start}"}
        shared, include = dealt(support), f'#include "{name}.hpp"\n'
        return {
            f"{name}.hpp": f"#pragma once\n{shared['header']}{own['header']}",
            f"{name}.cpp": f"{first}{include}{shared['main']}{own['main']}{start}",
            f"{name}_other.cpp": include + own["other"],
        }

    def source(self) -> str:
        files = self.files()
        return "".join(f"// ---- {name}\n" * (len(files) > 1) + text for name, text in files.items())


def scenario(unit: Unit) -> str:
    """Defines a function, and returns the statement that sweeps it."""
    scope = Scope(unit, result="void")
    unit.fuel = SCENARIO_FUEL
    body = statement(scope) + statement(scope)
    while unit.fuel > 0 and len(scope.variables) < 6:
        body += statement(scope)
        unit.fuel -= 1
    name = scope.name("f")
    declaration = f"void {name}();\n" * unit.is_split
    unit.definitions.append(mark("", declaration + scope.in_some_unit(f"void {name}() {{\n{body}}}\n")))
    return optional(f'sweep("{name}", {name});\n')


def generate(seed: int, without: frozenset[str] = frozenset()) -> Program:
    random = Random(seed)
    unit = Unit(random, random.choice(STANDARDS), without)
    scope, last = Scope(unit), ""
    unit.is_split = scope.chance(SPLIT_CHANCE, "units")
    if not scope.chance(LIBRARY_CHANCE):
        unit.without |= {"library"}  # Its headers take longer to build than all the rest.
    if scope.chance(0.05, "terminate"):
        unit.without |= {"statics"}  # They would never be destroyed.
        fatal = f"int fail() {{ throw 1; }}\n{random.choice(FATAL_ENDINGS)}\n"
        unit.definitions.append(optional(in_unit("main", fatal)))
        last = optional('expect_terminate();\ntry { fatal(); } catch (...) { note("not terminated"); }\n')
    sweeps = "".join(scenario(unit) for _ in range(SCENARIOS))
    if scope.chance(0.1, "statics"):
        # No generated class: its constructor could throw of its own accord, with no handler.
        unit.definitions.append(optional(scope.in_some_unit(f"{leaf(scope).name} {scope.name('v')};\n")))
    code = "".join(unit.definitions) + in_unit("main", inspectors(unit))
    # The rest use the library's own operator new, where only a sanitizer sees a leak.
    heap = optional("traced_heap();\n") if ("new " in code or scope.has("library")) and scope.chance(0.85) else ""
    ending = optional('note("run exit");\n')
    start = in_unit("main", f"void start() {{\n{heap}{sweeps}{ending}{last}}}\n")
    return Program(seed, unit.standard, parse(code + start))
