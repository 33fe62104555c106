from .project.running.library_cache import LibraryCache

__all__ = ["LibraryCache"]
