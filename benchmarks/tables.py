"""The results as Markdown, which also reads well in a terminal."""

from .results import Comparison, Cost, Figure


def table(rows: list[list[str]], numeric: range = range(0)) -> str:
    widths = [max(3, *map(len, column)) for column in zip(*rows, strict=True)]
    rule = ["-" * (width - 1) + (":" if index in numeric else "-") for index, width in enumerate(widths)]

    def line(cells: list[str]) -> str:
        padded = (cell.rjust(widths[i]) if i in numeric else cell.ljust(widths[i]) for i, cell in enumerate(cells))
        return f"| {' | '.join(padded)} |"

    return "\n".join(line(cells) for cells in [rows[0], rule, *rows[1:]])


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def against_native(speedup: float) -> str:
    return f"{number(speedup)}x faster" if speedup >= 1 else f"{number(1 / speedup)}x the time"


def cost(measured: Cost | None) -> str:
    if measured is None:
        return ""
    return number(measured.ns) + ("" if measured.instructions is None else f" ({measured.instructions:,.0f})")


def comparison_row(result: Comparison) -> list[str]:
    workload, over = result.workload, result.over_expected
    costs = map(cost, (result.native, result.translated, result.expected))
    ratios = (against_native(result.speedup), f"{number(over)}x" if over else "")
    return [f"`{workload.name}`", *costs, *ratios]


def comparisons_table(results: list[Comparison]) -> str:
    heads = ["Work", "Native", "dethrow", "`std::expected`", "Against native", "Time / `expected`"]
    return table([heads, *map(comparison_row, results)], numeric=range(1, 6))


def figures_table(figures: list[Figure]) -> str:
    rows = ([figure.name, figure.measured] for figure in figures)
    return table([["Work", "Measured"], *rows])
