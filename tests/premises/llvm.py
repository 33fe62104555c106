"""What Clang's unoptimized code for a unit says about its functions."""

import re
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from comparison import run

_SYMBOL = r'@"?([\w$.]+)"?\('
_CLEANUP = re.compile(r"= landingpad .*\n *cleanup")
_UNREACHABLE_BLOCK = re.compile(r"^\S+: +; No predecessors!\n(?: .*\n)*", re.M)
_DEFINITION = re.compile(rf"^define [^@\n]*{_SYMBOL}([^\n]*)(.*?)^}}", re.M | re.S)
_FILE = re.compile(r'^(!\d+) = !DIFile\(filename: "(?:[^"]*/)?([^"]*)"', re.M)
_SUBPROGRAM = re.compile(
    r'^(!\d+) = distinct !DISubprogram\((?:name: "([^"]*)")?.*? file: (!\d+)(?:, line: (\d+))?', re.M
)
_NAMES_CLOSURE = re.compile(r"Ul.*E\d*_|\$_\d")
# Within a function; or elsewhere, the call operator of a lambda without parameters.
_MEMBER_OF_CLOSURE = re.compile(r"^_ZZ.*(?:Ul.*E\d*_|\$_\d)|(?:UlvE\d*_|\$_\d+)cl(?:B[\da-z]+)*Ev$")
_TEMPLATE_ARGUMENTS = re.compile(r"(?<!operator)(?<!operator<)<.*|\((?:lambda|unnamed).*")


@dataclass(frozen=True)
class Function:
    symbol: str
    callees: tuple[str, ...]
    """One for each call that names its callee, and can be reached."""
    has_cleanup: bool
    name: str
    """Unqualified."""
    file: str
    line: str

    @property
    def is_of_closure(self) -> bool:
        return _MEMBER_OF_CLOSURE.search(self.symbol) is not None

    @property
    def lasting_name(self) -> str | None:
        """A lambda's type is renamed when a macro puts it in another lambda, and its line becomes the macro's."""
        place = self.file if self.is_of_closure else f"{self.file}:{self.line}"
        return f"{place}::{_TEMPLATE_ARGUMENTS.sub('', self.name)}" if _NAMES_CLOSURE.search(self.symbol) else None


def functions_of(*command: str | Path) -> list[Function]:
    code = run(*command, "-w", "-S", "-emit-llvm", "-gline-tables-only", "-o", "-").stdout
    files = dict(_FILE.findall(code))
    places = {number: (name, files[file], line) for number, name, file, line in _SUBPROGRAM.findall(code)}
    functions = []
    for symbol, head, body in _DEFINITION.findall(code):
        callees = re.findall(rf"\b(?:call|invoke) [^@\n]*{_SYMBOL}", _UNREACHABLE_BLOCK.sub("", body))
        place = places.get(head.rpartition("!dbg ")[2].partition(" ")[0], ("", "", ""))
        functions.append(Function(symbol, tuple(callees), bool(_CLEANUP.search(body)), *place))
    return functions


def demangled(symbols: Iterable[str]) -> dict[str, str]:
    """Without what a translation may change: the numbers of lambdas and unnamed classes, ABI tags and clones."""
    listed = list(set(symbols))
    command = ["c++filt", "--no-recurse-limit"]
    done = subprocess.run(command, input="\n".join(listed), capture_output=True, text=True, check=True)
    plain = re.sub(r"\[abi:\w+\]| \[clone [.\w]+\]|(?<=\$_)\d+|(?<=#)\d+", "", done.stdout)
    # c++filt leaves a name that it cannot read as it is, and there a constructor's two symbols still differ.
    names = (re.sub(r"C2(?=[IE])", "C1", each) if each.startswith("_Z") else each for each in plain.splitlines())
    return dict(zip(listed, names, strict=True))
