"""Runs both builds with each allocation failing in turn, and finds where they differ."""

import os
import random
import re
import shutil
import struct
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import takewhile
from pathlib import Path

from ...diagnostics import Code, Diagnostic
from ..errors import UsageError
from ..running.analyser import Progress
from .model import Behaviour, Sweep, ending
from .runs import Run

INJECTOR = Path(__file__).with_name("failing_allocations.c")

DIFFERS_ON_FAILURE = Code(
    "DT023",
    "error",
    "when {allocations} here, {difference}{backtrace}",
    "look for a warning about one of these lines, or for compiled code between them; if there is neither, "
    "this is a fault in dethrow",
)

# The layout of `struct report` in the injector.
_HEAD = struct.Struct("=3q64q")
_MOST_SIZES = 1 << 20
_MOST_TO_ALIGN = 2000
_MOST_FRAMES_SHOWN = 16
_PATIENCE_FACTOR, _PATIENCE_SECONDS = 20, 10


@dataclass(frozen=True)
class _Outcome:
    behaviour: Behaviour
    allocations: int
    live_blocks: int
    frames: tuple[int, ...]
    sizes: tuple[int, ...]


@dataclass(frozen=True)
class _Frame:
    function: str
    path: str
    line: int


def sweep_allocations(
    programs: tuple[str, str],
    run: Run,
    source: str,
    is_users: Callable[[str], bool],
    *,
    sample: int | None,
    jobs: int,
    progress: Progress | None,
) -> Sweep:
    """`programs` are the native and the translated build."""
    started = time.monotonic()
    usual = [_outcome(program, run, -1) for program in programs]
    if any(each.behaviour.status is None for each in usual):
        raise UsageError("--fail-allocations needs a program that ends within --timeout")
    patience = _PATIENCE_SECONDS + _PATIENCE_FACTOR * (time.monotonic() - started)
    run = replace(run, timeout_seconds=min(run.timeout_seconds, patience))
    pairs = _paired(*usual)
    unpaired = sum(each.allocations for each in usual) - 2 * len(pairs)
    if sample is not None and sample < len(pairs):
        pairs = sorted(random.Random(0).sample(pairs, sample))

    def attempt(pair: tuple[int, int]) -> tuple[_Outcome, str | None]:
        native, translated = (_outcome(program, run, at) for program, at in zip(programs, pair, strict=True))
        return native, _difference(native, translated, usual)

    found: dict[tuple[tuple[int, ...], str], list[int]] = defaultdict(list)
    killed = unsteady = 0
    pool = ThreadPoolExecutor(jobs)
    try:
        for done, (pair, (native, difference)) in enumerate(zip(pairs, pool.map(attempt, pairs), strict=True), 1):
            if difference is None:
                killed += (native.behaviour.status or 0) < 0
            elif (native.frames, difference) in found or attempt(pair)[1] is not None:
                found[native.frames, difference].append(pair[0] + 1)
            else:
                unsteady += 1
            if progress is not None:
                progress(done, len(pairs))
    finally:
        pool.shutdown(cancel_futures=True)
    diagnostics = tuple(_explained(found, programs[0], source, is_users))
    differing = tuple(sorted(number for numbers in found.values() for number in numbers))
    return Sweep(usual[0].allocations, len(pairs), differing, killed, unpaired, unsteady, diagnostics)


def _outcome(program: str, run: Run, failing: int) -> _Outcome:
    with tempfile.NamedTemporaryFile(dir=os.path.dirname(program), buffering=0) as report:
        report.write(struct.pack("=q", failing))
        report.truncate(_HEAD.size + 4 * _MOST_SIZES)
        behaviour = run.of(program, {"DETHROW_ALLOCATION_REPORT": report.name})
        report.seek(0)
        _, allocations, live_blocks, *frames = _HEAD.unpack(report.read(_HEAD.size))
        count = min(allocations, _MOST_SIZES) if failing < 0 else 0
        sizes = struct.unpack(f"={count}I", report.read(4 * count))
    return _Outcome(behaviour, allocations, live_blocks, tuple(filter(None, frames)), sizes)


def _paired(native: _Outcome, translated: _Outcome) -> list[tuple[int, int]]:
    """An optimiser may leave out an allocation in one build. Then the others are told by their sizes."""
    if native.allocations == translated.allocations:
        return [(number, number) for number in range(native.allocations)]
    one, other = native.sizes, translated.sizes
    head = _common_start(one, other)
    tail = _common_start(one[head:][::-1], other[head:][::-1])
    left, right = (sizes[head : len(sizes) - tail][:_MOST_TO_ALIGN] for sizes in (one, other))
    blocks = [(0, 0, head)]
    matches = SequenceMatcher(None, left, right, autojunk=False).get_matching_blocks()
    blocks += ((head + a, head + b, length) for a, b, length in matches)
    blocks.append((len(one) - tail, len(other) - tail, tail))
    return [(a + step, b + step) for a, b, length in blocks for step in range(length)]


def _common_start(one: Sequence[int], other: Sequence[int]) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))


def _difference(native: _Outcome, translated: _Outcome, usual: Sequence[_Outcome]) -> str | None:
    one, other = native.behaviour, translated.behaviour
    if one.status != other.status:
        return f"the builds end differently (native: {ending(one.status)}; translated: {ending(other.status)})"
    # What is destroyed, or written, before std::terminate is up to the implementation.
    if one.status is None or one.status < 0:
        return None
    if more := (translated.live_blocks - usual[1].live_blocks) - (native.live_blocks - usual[0].live_blocks):
        blocks = f"{abs(more)} {'more' if more > 0 else 'fewer'} block{'s' * (abs(more) > 1)}"
        return f"the translated build leaks {blocks} than the native one"
    if one.output != other.output and usual[0].behaviour.output == usual[1].behaviour.output:
        return "the builds' output differs"
    return None


def _explained(
    found: dict[tuple[tuple[int, ...], str], list[int]], program: str, source: str, is_users: Callable[[str], bool]
) -> Iterator[Diagnostic]:
    known = _frames_at(sorted({address for addresses, _ in found for address in addresses}), program)
    for (addresses, difference), numbers in found.items():
        frames = [frame for address in addresses for frame in known.get(address, ())]
        frames = [frame for frame in frames if os.path.basename(frame.path) != INJECTOR.name]
        first = next((index for index, frame in enumerate(frames) if is_users(frame.path)), None)
        start = max(0, (first or 0) - _MOST_FRAMES_SHOWN // 2)
        shown = frames[start : start + _MOST_FRAMES_SHOWN]
        listed = ", ".join(map(str, numbers[:5])) + f" or one of {len(numbers) - 5} more" * (len(numbers) > 5)
        place = (source, 1) if first is None else (frames[first].path, frames[first].line)
        yield DIFFERS_ON_FAILURE.at(
            *place,
            allocations=f"allocation {listed} fails",
            difference=difference,
            backtrace="".join(f"\n    at {each.path}:{each.line} in {each.function}" for each in shown),
        )


def _frames_at(addresses: Sequence[int], program: str) -> dict[int, list[_Frame]]:
    """For each address, the inlined functions and then the one that holds them."""
    tool = shutil.which("addr2line") or shutil.which("llvm-addr2line")
    if tool is None or not addresses:
        return {}
    listing = "\n".join(map(hex, addresses)).encode()
    answer = subprocess.run([tool, "-a", "-f", "-i", "-C", "-e", program], input=listing, capture_output=True).stdout
    parts = re.split(r"^0x[0-9a-f]+\n", os.fsdecode(answer), flags=re.MULTILINE)[1:]
    frames: dict[int, list[_Frame]] = defaultdict(list)
    for address, part in zip(addresses, parts, strict=False):
        lines = part.splitlines()
        for function, place in zip(lines[::2], lines[1::2], strict=False):
            if found := re.match(r"(.*):([1-9]\d*)", place):
                frames[address].append(_Frame(_short(function), os.path.realpath(found[1]), int(found[2])))
    return frames


def _short(function: str) -> str:
    """Without template arguments, which fill lines."""
    while (shorter := re.sub(r"<[^<>]*>", "", function)) != function:
        function = shorter
    return function
