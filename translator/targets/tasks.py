"""Firmware that includes an RTOS needs a context for each task.

#include "FreeRTOS.h"   ->   DT243, unless DETHROW_CONTEXT() is defined
"""

import os
import re

from ..diagnostics import Diagnostic
from ..rules.site import Workspace
from . import codes

_KERNELS = (
    r"(?:Arduino_|STM32)?FreeRTOS\.h",
    r"zephyr/kernel\.h|zephyr\.h",
    r"cmsis_os2?\.h|tx_api\.h|rtthread\.h|ucos_ii\.h|RTOS\.h|rtos/rtos\.h|chsys\.h|rtems\.h",
)
_KERNEL = re.compile(r"(?:^|/)(?:" + "|".join(_KERNELS) + ")$")
# The standard library includes these itself, so they count only where the program names them.
_THREADS = ("thread", "future", "pthread.h", "threads.h")
_INCLUDE = re.compile(rb'^[ \t]*#[ \t]*include[ \t]*["<]([^">\r\n]+)', re.MULTILINE)


def shared_context(workspace: Workspace) -> Diagnostic | None:
    program = workspace.program
    read = [path.replace(os.sep, "/") for path in program.times_read]
    # A program that includes context.h exchanges the contexts itself.
    if any(path.endswith("dethrow/context.h") for path in read) or program.defines(b"DETHROW_CONTEXT"):
        return None
    kernel = next((path for path in read if _KERNEL.search(path)), None)
    for path in (each for each in program.times_read if workspace.origins(each).is_read_whole):
        for include in _INCLUDE.finditer(program.text(path)):
            name = os.fsdecode(include[1])
            if (_KERNEL.search(name) or name in _THREADS) and any(each.endswith(f"/{name}") for each in read):
                return codes.SHARED_CONTEXT.at(path, *program.source(path).line_and_column(include.start(1)))
    return codes.SHARED_CONTEXT.at(program.path) if kernel else None
