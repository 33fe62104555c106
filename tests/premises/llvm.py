"""What Clang's unoptimized code for a unit says about its functions."""

import re
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from comparison import run

_SYMBOL = r'@"?([\w$.]+)"?\('
_CLEANUP = re.compile(r"= landingpad .*\n *cleanup")


@dataclass(frozen=True)
class Function:
    symbol: str
    callees: tuple[str, ...]
    """One for each call that names its callee."""
    has_cleanup: bool


def functions_of(*command: str | Path) -> list[Function]:
    code = run(*command, "-w", "-S", "-emit-llvm", "-o", "-").stdout
    return [
        Function(symbol, tuple(re.findall(rf"\b(?:call|invoke) [^@\n]*{_SYMBOL}", body)), bool(_CLEANUP.search(body)))
        for symbol, body in re.findall(rf"^define [^@\n]*{_SYMBOL}(.*?)^}}", code, re.M | re.S)
    ]


def demangled(symbols: Iterable[str]) -> dict[str, str]:
    """Without what a translation may change: the numbers of lambdas and unnamed classes, ABI tags and clones."""
    listed = list(set(symbols))
    command = ["c++filt", "--no-recurse-limit"]
    done = subprocess.run(command, input="\n".join(listed), capture_output=True, text=True, check=True)
    plain = re.sub(r"\[abi:\w+\]| \[clone [.\w]+\]|(?<=\$_)\d+|(?<=#)\d+", "", done.stdout)
    # c++filt leaves a name that it cannot read as it is, and there a constructor's two symbols still differ.
    names = (re.sub(r"C2(?=[IE])", "C1", each) if each.startswith("_Z") else each for each in plain.splitlines())
    return dict(zip(listed, names, strict=True))
