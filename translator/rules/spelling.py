"""Macros that turn an edited argument into a string. They are expanded, so that the string stays as it was.

CHECK(ok(make()));   ->   check(ok(DETHROW_TEMPORARY(make())), "ok(make())");
"""

from ..analysis.origins import Origin
from ..edits.model import Edit, MacroText, Role
from ..frontend.macro_history import MacroHistory
from ..plan.other_definitions import OtherDefinitions
from ..syntax.macros import Invocation, Macros
from ..syntax.source import Macro
from ..syntax.tokens import Span
from . import codes
from .site import Site, Workspace


def keep_spellings(workspace: Workspace) -> None:
    macros = workspace.program.macros
    edited = {(edit.path, edit.start) for edit in workspace.findings.edits()}
    _check_edited_macros(workspace, edited)
    invocations: dict[Span, Invocation] = {}
    for path, start in edited:
        origin = workspace.origins(path)
        token = workspace.program.source(path).token_at(start) if origin.is_read_whole else None
        # The innermost is expanded first, but an outer one must still see the text as it was.
        invocations.update((each.span, each) for each in (macros.spellers_of(token) if token else ()))
    others = OtherDefinitions(workspace.program, MacroHistory(workspace.program), workspace.origins)
    for span, invocation in invocations.items():
        site = Site(workspace, workspace.origins(span.source.path))
        macro = invocation.macro
        is_other_assert = macro.name == b"assert" and not any(
            each.text == b"__assert_fail" for each in macro.body.tokens
        )
        if is_other_assert or _passes_counter(invocation, macros):
            site.report(codes.SPELLING, span, macro=macro.name.decode())
            continue
        indirect = "indirect" if span.first.run.macro else ""
        texts = tuple(map(_text_of, _involved(macro, macros)))
        site.add(Edit(span.source.path, span.first.start, span.last.end, Role.EXPAND, indirect, macros=texts))
        # What stands for `assert` follows NDEBUG itself.
        if workspace.style.other_branches and site.origin is Origin.TREE and macro.name != b"assert":
            _check_other_flags(workspace, invocation, others)


def _check_other_flags(workspace: Workspace, invocation: Invocation, others: OtherDefinitions) -> None:
    """One warning, at a macro's definition, stands for all its uses."""
    use = invocation.span.source.path, invocation.span.first.start
    for macro in _involved(invocation.macro, workspace.program.macros):
        source = macro.body.source
        if workspace.origins(source.path) is not Origin.RUNTIME and others.may_replace(macro, use):
            where = source.line_and_column(source.start_of(macro))
            workspace.diagnostics.add(codes.FIXED_DEFINITION.at(source.path, *where, macro=macro.name.decode()))
            return


def _check_edited_macros(workspace: Workspace, edited: set[tuple[str, int]]) -> None:
    """An argument that is passed on is expanded before it becomes a string, and would show a macro's new body."""
    program = workspace.program
    own = (each for each in edited if workspace.origins(each[0]).is_read_whole)
    tokens = (program.source(path).token_at(start) for path, start in own)
    names = {token.run.macro.name for token in tokens if token and token.run.macro and token.run.active}
    for path in workspace.findings.tree_files if names else ():
        for use in [token for token in program.source(path).code.tokens if token.text in names]:
            for invocation in program.macros.spellers_of(use):
                parameter = invocation.parameter_holding(use)
                passed = (token for token in invocation.macro.body.tokens if token.text == parameter)
                if any(any(program.macros.spellers_of(token)) for token in passed):
                    Site(workspace, Origin.TREE).report(codes.SPELLING, use, macro=invocation.macro.name.decode())


def _passes_counter(invocation: Invocation, macros: Macros) -> bool:
    """An argument is expanded once however often it is used. Written out at each use, it would count each time."""
    involved = _involved(invocation.macro, macros)
    inner = filter(None, (macros.invocation(token) for macro in involved for token in macro.body.tokens))
    expanded = (invocation, *(each for each in inner if each.macro in involved))
    return any(
        macros.mentions(argument, b"__COUNTER__") for each in expanded for argument in filter(None, each.arguments)
    )


def _involved(macro: Macro, macros: Macros) -> list[Macro]:
    found = [macro]
    for each in found:
        uses = (token for token in each.body.tokens if token.text in (each.parameters or ()))
        found += dict.fromkeys(i.macro for use in uses for i in macros.spellers_of(use) if i.macro not in found)
    return found


def _text_of(macro: Macro) -> MacroText:
    parameters = list(macro.parameters or ())
    if macro.variadic:
        parameters[-1] = b"..." if parameters[-1] == b"__VA_ARGS__" else parameters[-1] + b"..."
    tokens = macro.body.tokens
    head = macro.name + b"(" + b",".join(parameters) + b")"
    return MacroText(macro.name, head, macro.body.source.path, tokens[0].start, tokens[-1].end)
