"""The headers for FreeRTOS and Zephyr, on a small pre-emptive scheduler that answers to the same calls."""

from dataclasses import replace
from pathlib import Path

import pytest

from .boards import CORTEX_M3, PROGRAMS

KERNEL = Path(__file__).parent / "kernel"
# Time passes by instructions, so that a busy host pre-empts as often as an idle one.
WITH_SCHEDULER = replace(
    CORTEX_M3,
    flags=(*CORTEX_M3.flags, "-isystem", str(KERNEL)),
    emulator=(CORTEX_M3.emulator[0], "-icount", "shift=4", *CORTEX_M3.emulator[1:]),
    start_up=KERNEL / "scheduler.c",
)
HEADERS = {
    "freertos": ("-include", "dethrow/rtos/freertos.h"),
    "zephyr-thread-local": ("-include", "dethrow/rtos/zephyr.h", "-DCONFIG_THREAD_LOCAL_STORAGE"),
    "zephyr-custom-data": ("-include", "dethrow/rtos/zephyr.h", "-DCONFIG_THREAD_CUSTOM_DATA"),
}
SOUND = ["attempts 3", "mistakes 0", "interrupts threw 1"]


def console(folder: Path, *options: str) -> list[str]:
    return WITH_SCHEDULER.console(WITH_SCHEDULER.build(PROGRAMS / "preempted.cpp", folder, *options))


@pytest.mark.parametrize("options", HEADERS.values(), ids=list(HEADERS))
def test_tasks_and_an_interrupt_throw_at_once(options: tuple[str, ...], tmp_path: Path) -> None:
    assert console(tmp_path, *options) == SOUND


def test_the_program_fails_with_one_context(tmp_path: Path) -> None:
    assert console(tmp_path, "-DDETHROW_BLOCKS=32") != SOUND
