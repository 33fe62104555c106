"""What a target's compiler needs in order to build translated code."""

from collections.abc import Collection

OTHER_TARGETS_TOOLS = "tools/other_targets"
"""A folder of the runtime, with the stand-ins that GCC runs where the target is not Linux."""
UNIT_MARK = ("-include", "dethrow/port/unit_mark.h")


def flags_for_jumps(macros: Collection[str]) -> tuple[str, ...]:
    """WASI has no setjmp of its own. With these, Clang makes one out of the engine's exceptions."""
    return ("-mllvm", "-wasm-enable-sjlj") if "__wasi__" in macros else ()
