"""The firmware and the fibers, built as their CMake projects say."""

from pathlib import Path

from .boards import (
    ALLOCATORS,
    CORTEX_M3,
    DETHROW,
    EXAMPLES,
    FIRMWARE,
    Board,
    native_console,
    on_each_board,
    run,
)

TRACE = (FIRMWARE / "firmware.expected").read_text().splitlines()


def build(project: Path, folder: Path, *options: str) -> None:
    run("cmake", "-S", project, "-B", folder, f"-Ddethrow_DIR={run(*DETHROW, 'cmake-dir').strip()}", *options)
    run("cmake", "--build", folder)


def test_the_trace_is_the_native_one(tmp_path: Path) -> None:
    assert native_console(FIRMWARE / "firmware.cpp", tmp_path) == TRACE


@on_each_board
def test_firmware(board: Board, tmp_path: Path) -> None:
    run(f"{board.tool_prefix}g++", "--version")
    build(FIRMWARE, tmp_path, f"-DCMAKE_TOOLCHAIN_FILE={FIRMWARE}/toolchains/{board.name}.cmake")
    translated, by_hand = tmp_path / "firmware", tmp_path / "firmware_error_codes"
    assert board.console(translated) == TRACE
    assert board.console(by_hand) == TRACE
    assert not board.symbols(translated) & ALLOCATORS
    if board is CORTEX_M3:
        assert TRACE[-1] in run("cmake", "--build", tmp_path, "--target", "run")
        assert board.flash_bytes(translated) - board.flash_bytes(by_hand) <= 2000


def test_fibers(tmp_path: Path) -> None:
    build(EXAMPLES / "fibers", tmp_path, "-DCMAKE_BUILD_TYPE=Release")
    assert run(tmp_path / "fibers") == (EXAMPLES / "fibers/fibers.expected").read_text()
