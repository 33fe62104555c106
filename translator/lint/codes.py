"""What `dethrow check` finds. docs/check.md explains each code."""

from ..diagnostics import Code

NO_END_CONSTRUCTOR = Code(
    "DT301",
    "warning",
    "this constructor of {name} can end without FW_END_CONSTRUCTOR, and then a throw will not destroy the object",
    "write FW_END_CONSTRUCTOR last in its body",
)
EARLY_RETURN = Code(
    "DT302",
    "warning",
    "this return skips FW_END_CONSTRUCTOR, and then a throw will not destroy the object",
    "write FW_END_CONSTRUCTOR before the return too",
)
END_CONSTRUCTOR_NOT_LAST = Code(
    "DT303",
    "warning",
    "FW_END_CONSTRUCTOR is not last, so a throw from what follows would destroy an unfinished object",
    "move it to the end of the constructor",
)
NO_START_DESTRUCTOR = Code(
    "DT304",
    "warning",
    "the destructor of {name} has no FW_START_DESTRUCTOR, so a throw from it would destroy the object again",
    "write a destructor whose body starts with FW_START_DESTRUCTOR",
)
NOT_FIRST = Code(
    "DT305",
    "warning",
    "{macro} is not first in this {function}",
    "move it to the start of the body",
)
NO_RESET = Code(
    "DT306",
    "warning",
    "this constructor of {name} has no TCU_X_RESET, so a throw will not run the object's destructor",
    "write TCU_X_RESET; first in its body",
)
IMPLICIT_CONSTRUCTOR = Code(
    "DT307",
    "warning",
    "the program uses the {kind} of {name}, which has no {macro}, so a throw will not destroy what it makes",
    "write that constructor out, with the macro",
)
NO_VOLATILE = Code(
    "DT308",
    "warning",
    "the try block on line {line} changes {name}, which is read after a throw but has no {macro}",
    "write that macro, with the variable's name, after the declaration",
)
MADE_PUBLIC = Code(
    "DT309",
    "warning",
    "{macro} makes the members after it public, although they stand in a {access} section",
    "move it to the end of the class, or follow it with an access specifier",
)
NO_GUARD = Code(
    "DT310",
    "warning",
    "a throw will not {loss}",
    "`dethrow check --diff` shows the guard to write; or give the class the dialect's scaffolding",
)
