"""Speed against native as an SVG bar chart, on a logarithmic scale."""

import math
from collections.abc import Iterator
from html import escape

from .results import Comparison
from .tables import against_native

WIDTH, LEFT, RIGHT, TOP, BOTTOM = 760, 250, 100, 56, 34
BAR, GAP = 13, 10
COLOURS = ("#1f6fb2", "#e08a1e", "#3d9970", "#85144b")


def text(x: float, y: float, words: str, anchor: str = "start", colour: str = "#222") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{colour}">{escape(words)}</text>'


def shapes(results: dict[str, list[Comparison]], height: int) -> Iterator[str]:
    powers = [math.log10(result.speedup) for each in results.values() for result in each]
    lowest, highest = min(0, *powers), max(1, *powers)

    def x_of(power: float) -> float:
        return LEFT + (WIDTH - LEFT - RIGHT) * (power - lowest) / (highest - lowest)

    yield text(12, 22, "Translated against native: bars to the right are faster")
    for power in range(math.ceil(lowest), math.floor(highest) + 1):
        yield f'<path d="M{x_of(power):.0f} {TOP - 6}V{height - BOTTOM}" stroke="{"#ddd" if power else "#222"}"/>'
        yield text(x_of(power), height - 16, f"{10**power:g}x" if power else "native", "middle")
    for series, (compiler, each) in enumerate(results.items()):
        colour = COLOURS[series % len(COLOURS)]
        yield text(12 + 110 * series, 42, f"\N{BLACK SQUARE} {compiler}", colour=colour)
        for row, result in enumerate(each):
            top = TOP + row * (BAR * len(results) + GAP)
            if series == 0:
                yield text(12, top + BAR * len(results) / 2 + 4, result.workload.name)
            y, end = top + series * BAR, x_of(math.log10(result.speedup))
            left, width = min(end, x_of(0)), max(1, abs(end - x_of(0)))
            yield f'<rect x="{left:.0f}" y="{y}" width="{width:.0f}" height="{BAR - 1}" fill="{colour}"/>'
            x, anchor = (end + 5, "start") if result.speedup >= 1 else (end - 5, "end")
            yield text(x, y + BAR - 3, against_native(result.speedup), anchor)


def draw(results: dict[str, list[Comparison]]) -> str:
    height = TOP + max(map(len, results.values())) * (BAR * len(results) + GAP) + BOTTOM
    size = f'width="{WIDTH}" height="{height}"'
    start = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">'
    return "\n".join([start, f'<rect {size} fill="#fff"/>', *shapes(results, height), "</svg>", ""])
