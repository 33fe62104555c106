"""The runtime on both boards: the language, static storage and the hooks."""

from pathlib import Path

import pytest

from .boards import ALLOCATORS, CORTEX_M3, PROGRAMS, Board, attempt, native_console, on_each_board

HOOKS = ("-include", str(PROGRAMS / "hooks.h"))
NESTED = ["holding 1", "holding 2", "holding 3", "holding 4", "holding 5"]
OUT_OF_STORAGE = ["dethrow: out of storage", "terminate handler"]


def console(board: Board, name: str, folder: Path, *options: str) -> list[str]:
    image = board.build(PROGRAMS / f"{name}.cpp", folder, *options)
    assert not board.symbols(image) & ALLOCATORS
    return board.console(image)


@on_each_board
@pytest.mark.parametrize(("name", "level"), [("statics", "-Os"), ("types", "-Os"), ("unwinding", "-O2")])
def test_like_native(board: Board, name: str, level: str, tmp_path: Path) -> None:
    assert console(board, name, tmp_path, level) == native_console(PROGRAMS / f"{name}.cpp", tmp_path)


def test_cortex_m0_has_no_atomic_instructions(tmp_path: Path) -> None:
    actual = console(CORTEX_M3, "unwinding", tmp_path, "-mcpu=cortex-m0")
    assert actual == native_console(PROGRAMS / "unwinding.cpp", tmp_path)


def test_newlib_s_standard_library(tmp_path: Path) -> None:
    assert console(CORTEX_M3, "library", tmp_path) == native_console(PROGRAMS / "library.cpp", tmp_path)


STORAGE = {
    "four-blocks-by-default": ((), [*NESTED[:4], *OUT_OF_STORAGE]),
    "a-large-object-has-its-own": (("-DDETHROW_BLOCKS=5",), [*NESTED, "large 7"]),
    "enough": (("-DDETHROW_BLOCKS=5", "-DDETHROW_BLOCK_BYTES=160"), [*NESTED, "large 7"]),
}


@on_each_board
@pytest.mark.parametrize(("options", "expected"), STORAGE.values(), ids=list(STORAGE))
def test_static_storage(board: Board, options: tuple[str, ...], expected: list[str], tmp_path: Path) -> None:
    assert console(board, "storage", tmp_path, *options) == expected


def test_allocator_takes_what_the_blocks_cannot(tmp_path: Path) -> None:
    expected = [*NESTED[:4], "allocate", NESTED[4], "free", "allocate", "large 7", "free"]
    assert console(CORTEX_M3, "storage", tmp_path, *HOOKS, "-DHOOK_ALLOCATOR") == expected


def test_print_macro_replaces_the_function(tmp_path: Path) -> None:
    expected = [*NESTED[:4], "log: dethrow: out of storage", "terminate handler"]
    assert console(CORTEX_M3, "storage", tmp_path, *HOOKS, "-DHOOK_PRINT") == expected


def test_each_task_has_its_own_handlers(tmp_path: Path) -> None:
    expected = ["task 1 caught 2", "task 0 caught 1", "dethrow: uncaught exception"]
    assert console(CORTEX_M3, "tasks", tmp_path, *HOOKS, "-DHOOK_CONTEXT") == expected


@on_each_board
def test_a_throw_gives_back_the_lock_of_statics(board: Board, tmp_path: Path) -> None:
    lines = console(board, "statics", tmp_path, *HOOKS, "-DHOOK_STATICS")
    assert lines[:7] == ["lock", "lock", "attempt 1", "unlock", "unlock", "caught 1", "lock"]
    assert lines.count("lock") == lines.count("unlock")
    assert [line for line in lines if "lock" not in line] == native_console(PROGRAMS / "statics.cpp", tmp_path)


def test_terminating_aborts(tmp_path: Path) -> None:
    image = CORTEX_M3.build(PROGRAMS / "storage.cpp", tmp_path)
    assert attempt(*CORTEX_M3.emulator, image).returncode == 134
