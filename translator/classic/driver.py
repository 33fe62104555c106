"""Runs the default rules over one unit, keeps what the dialect can say of their edits, and adds its scaffolding."""

from functools import cached_property

from ..analysis.origins import Origin
from ..edits.emitter import Emitter
from ..lint.callbacks import without_stored_callbacks
from ..lint.reach import Reach
from ..rules.driver import Driver
from ..rules.site import Site, Workspace
from .dialects import ClassicEmitter
from .hazards import check_hazards
from .keywords import refine_keywords
from .registration import register_classes
from .registry import Registry
from .type_information import declare_types
from .uses import Uses
from .vocabulary import drop_expansions, keep_vocabulary


class ClassicWorkspace(Workspace):
    @cached_property
    def _emitter(self) -> Emitter:
        return ClassicEmitter(self.style.dialect, self.style.template_folders)

    def emitter_for(self, path: str) -> Emitter:
        return self._emitter if self.origins(path) is Origin.TREE else super().emitter_for(path)


class ClassicDriver(Driver):
    def __init__(self, workspace: Workspace) -> None:
        """It shares the workspace's findings and diagnostics."""
        classic = ClassicWorkspace(**vars(without_stored_callbacks(workspace)))
        super().__init__(classic)
        self._home = Site(classic, Origin.TREE)

    def finish(self) -> None:
        site = self._home
        keep_vocabulary(site)
        reach = Reach(site.workspace)
        registry, uses = Registry(site, reach), Uses(site, reach)
        refine_keywords(site, reach)
        register_classes(registry, uses)
        declare_types(registry, uses)
        check_hazards(registry)
        super().finish()
        drop_expansions(site)
