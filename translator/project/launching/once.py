"""Shows a header's warning once in a build, although each compilation is a process of its own.

The first object file to meet the warning owns it, and repeats it whenever it is compiled again. When that file is gone,
the next to meet the warning takes it over.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass

from ...diagnostics import Diagnostic
from ..paths import lock_for
from ..running.cache import key_of, open_cache
from ..running.inputs import Disk


@dataclass(frozen=True)
class Owner:
    output: str
    scratch: str
    """It exists while the output is being made."""


def first_in_build(found: Sequence[Diagnostic], source: str, me: Owner, build_folder: str) -> list[Diagnostic]:
    shared = [each for each in found if each.severity == "warning" and each.path != source]
    if not shared:
        return list(found)
    cache, disk, repeated = open_cache(), Disk(), set()
    try:
        with lock_for(cache.folder):
            for warning in shared:
                key = key_of(build_folder, warning, disk.digest_of(warning.path))
                owner = cache.load(Owner, key) or me
                if owner.output != me.output and (os.path.exists(owner.scratch) or os.path.exists(owner.output)):
                    repeated.add(warning)
                else:
                    cache.store(key, me)
    except OSError:
        return list(found)
    return [each for each in found if each not in repeated]
