"""Which files SOURCE holds, and where each goes in OUT."""

import os
import posixpath
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from .errors import UsageError
from .paths import is_within, is_within_any, relative, unique
from .running.cache import cache_root
from .settings import StrPath

PRIVATE_FOLDER = ".dethrow"
IN_PLACE_MARK = f"{PRIVATE_FOLDER}/in-place"
"""In a folder that was translated in place. That is still source, and no OUT."""
SOURCE_SUFFIXES = (".cpp", ".cc", ".cxx", ".c++", ".cp", ".C", ".CPP")
HEADER_SUFFIXES = (".h", ".hpp", ".hh", ".hxx", ".h++", ".H", ".HPP", ".inl", ".ipp", ".tcc", ".tpp", ".txx")

_SKIPPED_NAMES = {".git", ".hg", ".svn", "CMakeFiles", PRIVATE_FOLDER}


@dataclass
class Tree:
    """A place is a path relative to OUT. Every other path is real."""

    base: str
    """The folder that OUT mirrors."""
    spelling: str
    """That folder as the user would write it, and so as __FILE__ has it."""
    mirrored: tuple[str, ...] = ()
    """The folders that are taken whole. Of the other roots, only what is named or reached is taken."""
    roots: dict[str, str] = field(default_factory=dict)
    """The place of each folder or file whose content is the user's."""
    files: dict[str, str] = field(default_factory=dict)
    """The file at each place."""
    links: dict[str, str] = field(default_factory=dict)
    """The text of the symbolic link at each place."""
    named: set[str] = field(default_factory=set)
    """The files that were named one by one."""
    compiled: set[str] = field(default_factory=set)
    """The files that are C++ sources whatever their names."""
    holes: set[str] = field(default_factory=set)
    """Folders inside the roots that are not the user's: a compiler, or dethrow itself, installed there."""
    cache: str = ""
    """dethrow's own, which is left out if it lies in SOURCE."""
    redirects_includes: bool = False
    """In the copies, an #include that gives an absolute path will be made to name a copy."""

    def place_of(self, path: str, *, with_holes: bool = False) -> str | None:
        root = max((root for root in self.roots if is_within(path, root)), key=len, default=None)
        if root is None or (not with_holes and is_within_any(path, self.holes)):
            return None
        return posixpath.normpath(f"{self.roots[root]}/{path[len(root) :].replace(os.sep, '/')}")

    def leave_out(self, folders: Iterable[str]) -> None:
        self.holes.update(folder for folder in folders if folder not in self.roots and self.place_of(folder))

    def adopt(self, opened: str, real: str) -> bool:
        """Takes in a header elsewhere that was opened through a link in the tree. Says whether it is one."""
        place = self.place_of(_simplified(opened, real))
        if place is None or self.place_of(real) is not None:
            return False
        self.roots[real] = place
        return True

    def add_reached(self, opened: str, real: str) -> None:
        """Takes in a header that was not listed, since only files beside it were named."""
        place = self.place_of(real)
        if place is None:
            return
        self.files.setdefault(place, real)
        alias = self.place_of(_simplified(opened, real))
        if alias is not None and alias not in self.files and not is_within_any(alias, self.links):
            self.links[alias] = _link_text(alias, place)


def _simplified(opened: str, real: str) -> str:
    """Without `..`, unless that follows a link and so cannot be dropped."""
    plain = os.path.normpath(opened)
    return plain if plain == real or os.path.realpath(plain) == real else real


def tree_around(source: str, roots: Iterable[StrPath]) -> tuple[Tree, str]:
    """One source, and its place. Headers join as they are reached, each at its absolute path below OUT."""
    path, real = _with_real_parent(source), os.path.realpath(source)
    homes = [*map(os.path.realpath, roots), os.path.dirname(path), os.path.dirname(real)]
    tree = Tree("/", "/", roots={home: _below_out(home) for home in homes}, compiled={real}, redirects_includes=True)
    tree.files[_below_out(path)] = real
    return tree, _below_out(path)


def _below_out(path: str) -> str:
    """On Windows the drive becomes a folder."""
    drive, rest = os.path.splitdrive(path)
    return (drive.replace(":", "") + rest).replace(os.sep, "/").strip("/") or "."


def read_tree(sources: Sequence[StrPath], out: str | None) -> Tree:
    if not sources:
        raise UsageError("name at least one SOURCE")
    for source in sources:
        if not os.path.isdir(source) and not os.path.isfile(source):
            raise UsageError(f"{os.fspath(source)} is not a file or a folder")
    folders = unique(os.path.realpath(source) for source in sources if os.path.isdir(source))
    files = unique(_with_real_parent(source) for source in sources if os.path.isfile(source))
    homes = unique([*folders, *map(os.path.dirname, files)])
    if len({os.path.splitdrive(home)[0] for home in homes}) > 1:
        raise UsageError("the parts of SOURCE must be on one drive")
    base = os.path.commonpath(homes)
    tree = Tree(base, _spelling(sources[0], base), mirrored=folders, cache=str(cache_root()))
    tree.roots = {home: relative(home, tree.base) for home in homes}
    tree.named = {os.path.realpath(file) for file in files}
    links: deque[tuple[str, str]] = deque()
    for path in (*folders, *files):
        _walk(path, relative(path, tree.base), tree, links, out)
    # Links come last, so that a file's own place is preferred to the places of links to it.
    while links:
        _follow(*links.popleft(), tree, links, out)
    if out is not None:
        _check_apart(out, homes, tree)
    return tree


def _spelling(source: StrPath, base: str) -> str:
    spelling = os.fspath(source)
    while os.path.realpath(spelling) != base:
        if spelling == os.path.dirname(spelling):
            return base
        spelling = os.path.dirname(spelling)
    return "" if spelling == "." else spelling


def _with_real_parent(path: StrPath) -> str:
    return os.path.join(os.path.realpath(os.path.dirname(path)), os.path.basename(path))


def _walk(path: str, place: str, tree: Tree, links: deque[tuple[str, str]], out: str | None) -> None:
    if os.path.islink(path):
        links.append((path, place))
    elif os.path.isfile(path):
        tree.files[place] = path
    elif os.path.isdir(path):
        for name in sorted(os.listdir(path)):
            child = os.path.join(path, name)
            if name not in _SKIPPED_NAMES and child not in (out, tree.cache) and not _is_generated(child):
                _walk(child, posixpath.normpath(f"{place}/{name}"), tree, links, out)


def _is_generated(folder: str) -> bool:
    is_out = os.path.exists(f"{folder}/{PRIVATE_FOLDER}") and not os.path.exists(f"{folder}/{IN_PLACE_MARK}")
    return is_out or os.path.exists(f"{folder}/pyvenv.cfg")


def _follow(link: str, place: str, tree: Tree, links: deque[tuple[str, str]], out: str | None) -> None:
    target = os.path.realpath(link)
    target_place = tree.place_of(target)
    if not os.path.exists(target):
        tree.links[place] = os.readlink(link)
    elif target_place is not None:
        tree.links[place] = _link_text(place, target_place)
        if os.path.isfile(target):
            tree.files.setdefault(target_place, target)
    elif is_within(tree.base, target) or (out is not None and is_within(target, out)):
        tree.links[place] = target
    else:
        tree.roots[target] = place
        tree.mirrored += (target,)
        _walk(target, place, tree, links, out)


def _link_text(place: str, target_place: str) -> str:
    return os.path.relpath(target_place, os.path.dirname(place) or ".")


def _check_apart(out: str, homes: Sequence[str], tree: Tree) -> None:
    if any(is_within(root, out) for root in tree.roots):
        raise UsageError(f"OUT ({out}) must not be or hold SOURCE, which is never written to")
    if os.path.exists(out) and not os.path.isdir(out):
        raise UsageError(f"OUT ({out}) is not a folder")
    is_foreign = os.path.isdir(out) and os.listdir(out) and not os.path.isdir(f"{out}/{PRIVATE_FOLDER}")
    if is_foreign and is_within_any(out, homes):
        raise UsageError(f"OUT ({out}) is a part of SOURCE that already holds files; choose a new folder")
