"""GCC's libstdc++: where its headers need more than the ordinary rules."""

import re

from .model import BODY, MAKE_EXCEPTION_PTR, TYPE_INFO, Header, Hook, Library, replaced

# The compiled instantiations would skip their cleanups.
_EXTERN_TEMPLATES = rb"#\s*define _GLIBCXX_EXTERN_TEMPLATE -?1\b"
_REGEX_ERROR = replaced(rb"void\s+__throw_regex_error\(regex_constants::error_type __ecode\);")
_FACETS = (
    Hook("HAS_FACET", rb"<typename (_Facet)>[^;{}()]*\shas_facet\(const locale& (__loc)\)" + BODY),
    Hook("USE_FACET", rb"<typename (_Facet)>[^;{}()]*\suse_facet\(const locale& (__loc)\)" + BODY),
)
# It matches only a try block that does just what the runtime's condition allows for.
_IGNORED = rb"(?:\s|//.*|#if __cplusplus >= 201103L|#else\s+__x\);|#endif)*"
_GROWING = rb"""__try { _Alloc_traits::construct(this->_M_impl, __new_start + __elems_before,
    std::forward<_Args>(__args)...); __new_finish = pointer(); if _GLIBCXX17_CONSTEXPR (_S_use_relocate()) {
    __new_finish = _S_relocate(__old_start, __position.base(), __new_start, _M_get_Tp_allocator()); ++__new_finish;
    __new_finish = _S_relocate(__position.base(), __old_finish, __new_finish, _M_get_Tp_allocator()); } else"""
_GROW_VECTOR = Hook(
    "GROW_VECTOR", rb"pointer __new_finish\(__new_start\);(?=\s*%b)" % _IGNORED.join(map(re.escape, _GROWING.split()))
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
        "bits/vector.tcc": Header((_GROW_VECTOR,)),
        "future": Header(appended="libstdcxx/future_error"),
    },
)
