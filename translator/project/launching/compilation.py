"""Compiles one C++ source from its translation. The compiler's messages and verdict are those of the original."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from ... import resources
from ...diagnostics import Code, Diagnostic
from ..compilers.arguments import words_of
from ..compilers.commands import Commands
from ..compilers.depfile import read_depfile, spell_depfile
from ..compilers.flags import environment_without_folders
from ..compilers.messages import blame_translation
from ..compilers.toolchain import Toolchain
from ..errors import Refusal, has_errors
from ..limits import refuse_large_sources
from ..output.bypasses import ORIGINAL_READ
from ..paths import is_within, is_within_any, unique
from ..pipeline import Plan, plan_translation
from ..running.cache import files_below
from ..settings import Settings
from ..tree import PRIVATE_FOLDER, Tree, tree_around
from ..warnings.policy import Policy
from .invocation import CXX, Invocation
from .isolation import isolate_object, isolating_options
from .mirror import Mirror
from .once import Owner, first_in_build
from .original import Original, Reading, colour_flags
from .wording import reworded

NOT_SEEN = Code(
    "DT012",
    "warning",
    "the compiler read this header, but the parser did not, so it is not translated",
    "look for an #if around its #include that only your compiler takes",
)
_ABOUT_OTHER_BUILDS = "DT210"
_PARSER_REFUSES = ("DT001", "DT003")


@dataclass(frozen=True)
class Launch:
    """What the build says to `launch`, besides the compile command."""

    settings: Settings
    policy: Policy
    show: Callable[[Sequence[Diagnostic]], None]
    roots: Sequence[str] = ()
    dependencies: Sequence[str] = ()
    cmake_folder: str | None = None
    """The top build folder, if CMake made the command."""
    keeps_translation: bool = False

    def report(self, found: Sequence[Diagnostic], source: str = "", owner: Owner | None = None) -> bool:
        """Says whether the build may go on."""
        shown: Sequence[Diagnostic] = self.policy.judge(found).diagnostics
        if owner is not None:
            shown = first_in_build(shown, source, owner, self.cmake_folder or os.getcwd())
        self.show([reworded(each, is_cmake=self.cmake_folder is not None) for each in shown])
        return not has_errors(tuple(shown))


def compile_source(launch: Launch, invocation: Invocation, source: str) -> int:
    """`invocation` has no other input, and does not link."""
    output = invocation.value_of("-o") or Path(source).stem + (".s" if invocation.has("-S") else ".o")
    with _scratch_folder("-" if invocation.has("-fsyntax-only") else output, launch.keeps_translation) as scratch:
        return _Compilation(launch, invocation, source, output, scratch).run()


@contextmanager
def _scratch_folder(output: str, is_kept: bool) -> Iterator[Path]:
    """Beside the output if it can be, since a path that is the same each time lets ccache know the command again."""
    folder = None
    if output != "-" and (os.path.isfile(output) or not os.path.exists(output)):
        beside = Path(f"{os.path.realpath(output)}{PRIVATE_FOLDER}")
        # Neither an #include nor a prefix map can quote these.
        if not set(str(beside)) & set('="\r\n'):
            shutil.rmtree(beside, ignore_errors=True)
            with suppress(OSError):
                beside.mkdir()
                folder = beside
    folder = folder or Path(tempfile.mkdtemp(prefix="dethrow-")).resolve()
    try:
        (folder / PRIVATE_FOLDER).mkdir()
        yield folder
    finally:
        if not is_kept:
            shutil.rmtree(folder, ignore_errors=True)


class _Compilation:
    def __init__(self, launch: Launch, invocation: Invocation, source: str, output: str, scratch: Path) -> None:
        self._launch, self._invocation, self._source, self._output = launch, invocation, source, output
        self._scratch, self._real = scratch, os.path.realpath(source)
        self._original = Original(invocation, source, scratch / PRIVATE_FOLDER)

    def run(self) -> int:
        tree, place = tree_around(self._source, self._launch.roots)
        reading = self._original.read()
        if reading is None:
            return _repeat(self._original.compile()) or 1
        try:
            refuse_large_sources(reading.spellings)
            plan = self._translate(tree)
        except Refusal as refusal:
            return self._refuse(refusal.diagnostics, tree, reading)
        for flag in plan.layout.isolating_flags:
            plan.layout.other_flags.remove(flag)
        mirror = Mirror(str(self._scratch), tree, plan, reading)
        found = [each for each in plan.diagnostics if each.code != _ABOUT_OTHER_BUILDS]
        if not self._report([*found, *(NOT_SEEN.at(path) for path in mirror.unparsed)]):
            return 1
        mirror.write()
        if status := self._compile_translation(mirror, f"{mirror.folder}/{place}", tree, plan):
            self._remove_outputs()
        return status

    def _translate(self, tree: Tree) -> Plan:
        settings = replace(self._launch.settings, name_originals=False, compile_commands=None, exclude=())
        style = replace(settings.style(), other_branches=False, other_instances=False)
        return plan_translation(tree, Commands(settings, self._invocation.command), settings, style, None)

    def _report(self, found: Sequence[Diagnostic]) -> bool:
        return self._launch.report(found, self._real, Owner(os.path.realpath(self._output), str(self._scratch)))

    def _refuse(self, found: Sequence[Diagnostic], tree: Tree, reading: Reading) -> int:
        if all(each.code in _PARSER_REFUSES for each in found if each.severity == "error"):
            done = self._original.compile()
            if done.returncode:
                return _repeat(done)
            if self._needs_no_translation(tree, reading):
                options = words_of(self._invocation.options_but())
                return subprocess.run([*self._invocation.prefix, *options, "-x", CXX, self._source]).returncode
        self._report([each for each in found if each.code != _ABOUT_OTHER_BUILDS])
        return 1

    def _needs_no_translation(self, tree: Tree, reading: Reading) -> bool:
        """The compiler's own proof, for code that only it can parse, such as a configure script's test of an extension.

        A call through one of the user's vtables leaves no trace in the object, but translation moves their entries.
        """
        return not (
            any(tree.place_of(os.path.realpath(name)) is not None for name in reading.with_virtual)
            or any(is_within(path, str(resources.RUNTIME)) for path in reading.spellings)
            or self._original.uses_native_support()
        )

    def _compile_translation(self, mirror: Mirror, copy: str, tree: Tree, plan: Plan) -> int:
        words = [*self._invocation.prefix, *colour_flags(), *mirror.arguments(self._invocation.options_but())]
        toolchain = plan.coverage.analyses[0][0].setup.toolchain
        words += [*self._maps_to_source(copy, toolchain), *isolating_options(self._invocation, toolchain)]
        if not self._invocation.has("-MD", "-MMD"):
            words += ["-MD", "-MF", str(self._depfile)]

        def attempt(*more: str) -> subprocess.CompletedProcess[bytes]:
            environment = {**environment_without_folders(), "LANGUAGE": "C"}
            return subprocess.run([*words, *more, "-x", CXX, copy], stderr=subprocess.PIPE, env=environment)

        done = attempt()
        if done.returncode or done.stderr:
            # What is said of the translation may be about text that the user never wrote.
            if status := _repeat(self._original.compile()):
                return status
            if done.returncode and (done := attempt("-w")).returncode:
                return self._blame(done, mirror, tree)
        headers = (path for path in plan.layout.originals.values() if path in plan.coverage.reached)
        own = (
            path for path in headers if not is_within_any(path, (*toolchain.library_folders, str(resources.RUNTIME)))
        )
        isolate_object(self._invocation, self._output, self._real, own)
        read = self._rewrite_depfile(mirror)
        # What the compiler says that it read is the proof that it read the translation.
        originals = unique(os.path.realpath(path) for path in read)
        bypassed = [ORIGINAL_READ.at(path, spelling=path) for path in originals if path in plan.changed]
        return 0 if not bypassed or self._report(bypassed) else 1

    def _blame(self, done: subprocess.CompletedProcess[bytes], mirror: Mirror, tree: Tree) -> int:
        libraries = [os.path.realpath(each) for each in self._launch.settings.libraries]

        def users_file(name: str) -> str | None:
            path = os.path.realpath(mirror.original_name(name))
            return path if tree.place_of(path) is not None or is_within_any(path, libraries) else None

        _repeat(done)
        # The compiler cannot have been stopped by the translation if it could not even write its output.
        if os.access(os.path.dirname(self._output) or ".", os.W_OK) and os.access(self._depfile.parent, os.W_OK):
            self._report([blame_translation(os.fsdecode(done.stderr), self._real, users_file)])
        return 1

    def _maps_to_source(self, copy: str, toolchain: Toolchain) -> Iterator[str]:
        """#line does not rename the unit itself, in debug information or in __BASE_FILE__."""
        if not toolchain.has_macro_prefix_map:
            return
        # Given any map, Clang would drop each `./` from __FILE__.
        options = (each.option for each in self._invocation.command.arguments)
        has_map = any(option.startswith(("-ffile-", "-fmacro-prefix-map")) for option in options)
        if toolchain.is_clang and toolchain.major_version >= 15 and not has_map:
            yield "-fno-file-reproducible"
        for kind in ("debug", "macro"):
            name = self._source
            for argument in self._invocation.command.arguments:
                option, _, change = argument.option.partition("=")
                old, _, new = change.rpartition("=")
                if option in (f"-f{kind}-prefix-map", "-ffile-prefix-map") and self._source.startswith(old):
                    name = new + self._source.removeprefix(old)
            if "=" not in copy + name:
                yield f"-f{kind}-prefix-map={copy}={name}"

    @property
    def _depfile(self) -> Path:
        invocation = self._invocation
        if not invocation.has("-MD", "-MMD"):
            return self._scratch / PRIVATE_FOLDER / "read.d"
        named = invocation.value_of("-MF") or invocation.value_of("-MD") or invocation.value_of("-MMD")
        return Path(named or f"{os.path.splitext(self._output)[0]}.d")

    def _rewrite_depfile(self, mirror: Mirror) -> list[str]:
        """Makes it name the originals. Returns what it named."""
        if not self._depfile.is_file():
            return []
        targets, read = read_depfile(os.fsdecode(self._depfile.read_bytes()))
        folders = self._launch.settings.style().template_folders
        templates = [str(path) for folder in folders for path in files_below(Path(folder))]
        paths = unique([*map(mirror.original_name, read), *self._launch.dependencies, *templates])
        text = spell_depfile(targets, paths, with_phony_rules=self._invocation.has("-MP"))
        self._depfile.write_bytes(os.fsencode(text))
        return read

    def _remove_outputs(self) -> None:
        for path in (self._depfile, *([] if self._invocation.has("-fsyntax-only") else [Path(self._output)])):
            if path.is_file() and os.path.realpath(path) != self._real:
                path.unlink()


def _repeat(done: subprocess.CompletedProcess[bytes]) -> int:
    """Passes on what a compiler said, and how it ended."""
    sys.stderr.flush()
    sys.stderr.buffer.write(done.stderr)
    sys.stderr.buffer.flush()
    return done.returncode if done.returncode >= 0 else 1
