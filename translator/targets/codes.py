"""What a target cannot do. docs/diagnostics.md explains each code."""

from ..diagnostics import Code

NO_JUMP = Code(
    "DT040",
    "error",
    "WASI has no setjmp, and only from version 19 on can Clang make one that the runtime supports",
    "use Clang 19 or later, and an engine that has WebAssembly's exceptions; or use Emscripten",
)
CALLBACK = Code(
    "DT230",
    "warning",
    "on this target, a throw from what is handed to `{name}` skips the destructors and handlers of that compiled code",
    "catch it in the callback, as with dethrow::boundary",
)
LONG_JUMP = Code(
    "DT231",
    "warning",
    "on this target, a longjmp out of a try block, a handler or a noexcept function breaks later throws",
    "leave those first, and jump afterwards",
)
THREAD_ENDS = Code(
    "DT232",
    "warning",
    "on this target, a thread that `{name}` ends runs no destructors or handlers of its translated functions",
    "let the thread return, or throw an exception that its first function catches",
)
COMPILED_THROW = Code(
    "DT240",
    "warning",
    "on this target, a throw from the standard library's compiled `{name}` {consequence}",
    "call it only where it cannot fail, or use an overload that takes a std::error_code",
)
NEEDS_OVERLAY = Code(
    "DT241",
    "warning",
    "on this target `{name}` works only through the overlay, and the standard library is not in it",
    "translate without --no-overlay",
)
NO_NAME = Code(
    "DT242",
    "warning",
    "types have no names with this target and these settings, so {consequence}",
    "do not set DETHROW_TYPE_NAMES=0; on a processor that has no names, do without this",
)
SHARED_CONTEXT = Code(
    "DT243",
    "warning",
    "this program has tasks, which would share one stack of handlers and corrupt it",
    "build every unit with -include dethrow/rtos/freertos.h or zephyr.h, or define DETHROW_CONTEXT()",
)
THROW_FROM_DLL = Code(
    "DT244",
    "warning",
    "an exception cannot leave this exported function: each DLL has its own stack of handlers",
    "catch it here, as with dethrow::boundary, or link the library statically",
)
STATIC_NOT_RETRIED = Code(
    "DT245",
    "warning",
    "if this static's initialiser throws, the toolchain's guard stays held, and the next call fails",
    "do not set DETHROW_STATIC_GUARDS=0, or catch within the initialiser",
)
