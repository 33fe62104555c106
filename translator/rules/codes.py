"""What the rules report. docs/diagnostics.md explains each code."""

from ..diagnostics import Code

SUSPENDING_TRY = Code(
    "DT101",
    "error",
    "a try block in a coroutine cannot span a suspension",
    "await outside the try block, or move its body into an ordinary function",
)
HIDDEN_KEYWORD = Code(
    "DT102",
    "error",
    "this {construct} is put together by macros in a way that cannot be rewritten",
    "write the whole construct in one place: in the code, or in one macro's body",
)
NO_ELISION = Code(
    "DT104",
    "error",
    "translated code relies on the copy elision that -fno-elide-constructors turns off",
    "build without that flag",
)
UNTRANSLATED_KEYWORD = Code(
    "DT105",
    "error",
    "this {construct} comes from a macro in {header}, which is not being translated",
    "name that header with --library, or put it in SOURCE",
)
NOT_CONSTANT = Code(
    "DT106",
    "error",
    "this constant expression uses typeid or dynamic_cast in a way that needs RTTI even at compile time",
    "ask a virtual function instead, or let the expression be evaluated at run time",
)
NO_TEXT = Code(
    "DT201",
    "warning",
    "{consequence}: macros put its text together in a way that cannot be edited",
    "write it outside the macro, or wholly within one macro's body or argument",
)
UNOWNED_VALUE = Code(
    "DT202",
    "warning",
    "a throw may skip or reorder the destruction of this {what}: {reason}",
    "compute the other operands first, into variables, so that nothing else in the expression can throw",
)
INSTANCES_DIFFER = Code(
    "DT203",
    "warning",
    "a throw may skip the destruction of this {what}: uses of the same text need different translations",
    "give the object a variable of its own",
)
VIRTUAL_BASE = Code(
    "DT204",
    "warning",
    "{problem}",
    "let only members' initializers and constructors' bodies throw, in a class with virtual bases",
)
THROWING_DESTRUCTOR = Code(
    "DT205",
    "warning",
    "if a destructor throws here, {consequence}",
    "call a function that may throw before the object is destroyed, and make the destructor noexcept",
)
PARTLY_BUILT = Code(
    "DT206",
    "warning",
    "a throw may skip the finished parts of this {what}: {reason}",
    "give the class a constructor of its own, or initialise each element explicitly",
)
DESTRUCTOR_TRY = Code(
    "DT207",
    "warning",
    "this destructor's handlers will {problem}",
    "use an ordinary try block within the destructor's body",
)
COROUTINE = Code(
    "DT208",
    "warning",
    "an exception will leave this coroutine without destroying its variables or calling unhandled_exception()",
    "catch it within the coroutine, in a try block that spans no suspension",
)
UNTRANSLATED = Code(
    "DT209",
    "warning",
    "this header is not translated, but the program uses code in it that {does}",
    "name it with --library, or put it in SOURCE",
)
INACTIVE = Code(
    "DT210",
    "warning",
    "code in inactive branches was not analysed, and may need cleanups if it is built: {lines}",
    "translate again with the flags that select it",
)
SPELLING = Code(
    "DT211",
    "warning",
    "the string that {macro} makes of this argument will show the translated text",
    "compute the value in a statement before the macro",
)
CONSTRUCTOR_PARAMETER = Code(
    "DT212",
    "warning",
    "if an initializer throws, this constructor will not destroy its pack of by-value parameters",
    "take the pack by reference, or do without the function-try-block",
)
NO_BARRIER = Code(
    "DT213",
    "warning",
    "an exception from {what} will propagate, where it should terminate the program",
    "remove the noexcept, or move what may throw into the function's body",
)
VARIANT_MEMBER = Code(
    "DT214",
    "warning",
    "if this constructor throws, it will not destroy the member of a union that it has initialised",
    "initialise that member last, and let nothing after it throw",
)
CONSTANT_INITIALISATION = Code(
    "DT215",
    "warning",
    "g++ may initialise this variable at run time, since its constexpr constructor can throw and has cleanups",
    "declare it constinit (__constinit before C++20) if other units use it before main",
)
ONLY_GCC_ACCEPTS = Code(
    "DT216",
    "warning",
    "Clang rejects this, although GCC may not, so code that depends on it may lack cleanups: {text}",
    "nothing is lost if the program does not use it; otherwise correct it, and translate again",
)
LOST_STORE = Code(
    "DT220",
    "warning",
    "this bit-field may lose what a try block stored in it, since its object has no name",
    "give the object a name, and use its members through that",
)
NO_RULE = Code(
    "DT217",
    "warning",
    "a throw may skip this {what}: dethrow has no rule for the construct that holds it",
    "give the object a variable of its own",
)
FIXED_DEFINITION = Code(
    "DT218",
    "warning",
    "some uses of {macro} are written out with this definition, which other flags could replace",
    "translate the original again for such flags, or compute the value in a statement before the macro",
)
UNFREED = Code(
    "DT221",
    "warning",
    "if the initializer throws, this memory is not given to the right operator delete: {reason}",
    "write out the type and all the placement arguments",
)
ALLOCA_IN_TRY = Code(
    "DT222",
    "warning",
    "a handler may overwrite this memory, since the jump to it gives the stack back",
    "call plain alloca, or call it before the try block",
)
COROUTINE_START = Code(
    "DT223",
    "warning",
    "a throw while this coroutine starts will not free its frame, nor destroy its promise and parameters",
    "make the promise's constructor, get_return_object, initial_suspend and the parameters' moves noexcept",
)
