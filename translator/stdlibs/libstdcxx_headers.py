"""GCC's libstdc++: where its headers need more than the ordinary rules."""

from .model import BODY, MAKE_EXCEPTION_PTR, TYPE_INFO, Header, Hook, Library, replaced

# The compiled instantiations would skip their cleanups.
_EXTERN_TEMPLATES = rb"#\s*define _GLIBCXX_EXTERN_TEMPLATE -?1\b"
_REGEX_ERROR = replaced(rb"void\s+__throw_regex_error\(regex_constants::error_type __ecode\);")
_FACETS = (
    Hook("HAS_FACET", rb"<typename (_Facet)>[^;{}()]*\shas_facet\(const locale& (__loc)\)" + BODY),
    Hook("USE_FACET", rb"<typename (_Facet)>[^;{}()]*\suse_facet\(const locale& (__loc)\)" + BODY),
)

LIBRARY = Library(
    landmarks=("bits/c++config.h", "bits/stl_vector.h"),
    configuration="bits/c++config.h",
    headers={
        "bits/c++config.h": Header(appended="prelude", removed=_EXTERN_TEMPLATES),
        "typeinfo": Header(TYPE_INFO),
        "new": Header(appended="nothrow_new"),
        "bits/exception_ptr.h": Header((MAKE_EXCEPTION_PTR,), "libstdcxx/exception_ptr"),
        "bits/ios_base.h": Header(appended="libstdcxx/ios_failure"),
        "bits/locale_classes.tcc": Header(_FACETS),
        "bits/regex_error.h": Header((_REGEX_ERROR,), "libstdcxx/regex_error"),
        "future": Header(appended="libstdcxx/future_error"),
    },
)
