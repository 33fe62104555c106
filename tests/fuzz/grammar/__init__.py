"""The forms that programs are made of. Importing a module adds its forms to the tables in `forms`."""

from . import (
    allocations,
    casts,
    classes,
    control,
    declarations,
    expressions,
    functions,
    handlers,
    lambdas,
    library,
    macros,
    operators,
)

__all__ = [
    "allocations",
    "casts",
    "classes",
    "control",
    "declarations",
    "expressions",
    "functions",
    "handlers",
    "lambdas",
    "library",
    "macros",
    "operators",
]
