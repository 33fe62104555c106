"""What a program printed, run by run."""

from dataclasses import dataclass
from itertools import zip_longest


@dataclass(frozen=True)
class Trace:
    runs: dict[str, list[str]]  # By the line that opens each.
    status: int
    report: str  # A sanitizer's, or "".

    @staticmethod
    def of(output: str, status: int = 0, errors: str = "") -> "Trace":
        lines: list[str] = []
        runs = {"run start": lines}
        for line in output.splitlines():
            if line.startswith("run "):
                lines = runs.setdefault(line, [])
            else:
                lines.append(line)
        runs["the end"] = [f"exit {status}"]
        reports = (line for line in errors.splitlines() if "Sanitizer" in line or "runtime error:" in line)
        return Trace(runs, status, next(reports, ""))

    def unbalanced(self) -> dict[str, str]:
        """The runs that lose an object or a block, or destroy one that is not alive, and how."""
        alive: dict[str, tuple[str, str]] = {}
        faults: dict[str, str] = {}
        for run, lines in self.runs.items():
            for line in lines:
                if line.startswith("+"):
                    alive[line[1:].partition(" ")[0]] = run, line
                elif line.startswith("-") and not alive.pop(line[1:].partition(" ")[0], None):
                    faults.setdefault(run, f"{line!r} is not alive")
        for run, line in alive.values():
            faults.setdefault(run, f"{line!r} is never destroyed")
        return faults

    def differing_runs(self, other: "Trace") -> list[str]:
        return [run for run in self.runs | other.runs if self.runs.get(run) != other.runs.get(run)]

    def difference(self, expected: "Trace", run: str) -> str:
        pairs = enumerate(zip_longest(self.runs.get(run, []), expected.runs.get(run, [])), 1)
        found = (f"line {number} is {have!r}, should be {want!r}" for number, (have, want) in pairs if have != want)
        return f"{run}: {next(found, 'only one build has it')} (exit {self.status})"
