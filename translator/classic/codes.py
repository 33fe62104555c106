"""What `--classic` reports. docs/classic.md explains each code."""

from ..diagnostics import Code

_DEFAULT = "translate without --classic"

UNSAYABLE = Code(
    "DT401",
    "error",
    "the dialect has no macro for {construct}",
    f"write it in another way, or {_DEFAULT}",
)
UNSAYABLE_IF_USED = Code(
    "DT402",
    "warning",
    "the dialect has no macro for {construct}, so this text will not build if it is used",
    f"write it in another way, or {_DEFAULT}",
)
NOT_REGISTERED = Code(
    "DT403",
    "warning",
    "a throw will not destroy {what}: {type} does not register itself",
    f"make it a member of a class of your own that has a constructor, or {_DEFAULT}",
)
CANNOT_REGISTER = Code(
    "DT404",
    "warning",
    "a throw will not destroy {objects}: {reason}",
    f"write the class's constructors out, or {_DEFAULT}",
)
LEAKS = Code(
    "DT405",
    "warning",
    "a throw from this new-expression will not free its memory or destroy the finished parts",
    f"ODF can say `new T(arguments)`; for any other form, {_DEFAULT}",
)
OFF_THE_STACK = Code(
    "DT406",
    "warning",
    "a throw will not destroy what is already built of {what}",
    f"build a local first and move from it, or {_DEFAULT}",
)
DESTROYED_TWICE = Code(
    "DT407",
    "error",
    "{what} may be destroyed twice if there is a throw",
    _DEFAULT,
)
NO_BARRIER = Code(
    "DT408",
    "warning",
    "an exception from here will propagate, where it should terminate the program",
    f"catch it within the function, or {_DEFAULT}",
)
NO_TYPE = Code(
    "DT409",
    "warning",
    "{consequence}: {reason}",
    _DEFAULT,
)
CHANGED_CLASS = Code(
    "DT410",
    "warning",
    "the dialect's scaffolding changes {name}, so {query} may give another answer",
    _DEFAULT,
)
DIFFERS = Code(
    "DT411",
    "warning",
    "{difference}",
    _DEFAULT,
)
