"""LLVM's libc++: where its headers need more than the ordinary rules."""

from .model import BODY, MAKE_EXCEPTION_PTR, TYPE_INFO, Header, Hook, Library, replaced

# The compiled instantiations would skip their cleanups. Those of the locale's facets stay, since each has one `id`.
_EXTERN_TEMPLATE = rb"\bextern template\b[^;]*;"
_EXTERN_TEMPLATE_MACRO = rb"(?<=_LIBCPP_EXTERN_TEMPLATE\(\.\.\.\) )extern template __VA_ARGS__;"
_STREAMS = ("istream", "ostream", "__ostream/basic_ostream.h", "sstream", "fstream", "streambuf")


def _function(name: bytes) -> Hook:
    return replaced(rb"_LIBCPP_(?:FUNC_VIS|EXPORTED_FROM_ABI)\s+[a-z ]+\s" + name + rb"\s*\(")


def _members(owner: bytes, *declarations: bytes) -> tuple[Hook, ...]:
    start = rb"class (?:_LIBCPP_\w+\s+)+" + owner + rb"\s*[:{]"
    return tuple(replaced(each, after=start) for each in declarations)


_NESTED = _members(b"nested_exception", rb"nested_exception\(\)", rb"void rethrow_nested\(")
_SETTERS = (rb"void set_value\(\)", rb"void set_exception\(")
_SYSTEM_ERROR = Header((_function(rb"__throw_system_error"),), "libcxx/system_error")
_CALL_ONCE = Header((_function(rb"__call_once"),), "libcxx/once")

LIBRARY = Library(
    landmarks=("__config", "__config_site"),
    configuration="__config",
    headers={
        "__config": Header(appended="prelude", removed=_EXTERN_TEMPLATE_MACRO),
        "typeinfo": Header(TYPE_INFO),
        "new": Header((_function(rb"__throw_bad_alloc"),), "libcxx/new"),
        "stdexcept": Header((_function(rb"__throw_runtime_error"),), "libcxx/stdexcept"),
        "string": Header((_function(rb"sto(?:i|l|ul|ll|ull|f|d|ld)"),), "libcxx/string", _EXTERN_TEMPLATE),
        "__locale": Header((Hook("USE_FACET", rb"const (_Facet)&\s+use_facet\(const locale& (__\w+)\)" + BODY),)),
        "ios": Header(
            _members(b"ios_base", rb"void clear\(", rb"void __set_badbit_and_", rb"void __set_failbit_and_"),
            "libcxx/ios",
            _EXTERN_TEMPLATE,
        ),
        "future": Header(
            _members(b"__assoc_sub_state", *_SETTERS, rb"void copy\(")
            + _members(b"future<void>", rb"void get\(")
            + _members(b"promise<void>", *_SETTERS, rb"future<void> get_future\("),
            "libcxx/future",
        ),
        **dict.fromkeys(_STREAMS, Header(removed=_EXTERN_TEMPLATE)),
        # Later versions have moved each of these to a header of its own.
        "exception": Header((MAKE_EXCEPTION_PTR, *_NESTED), "libcxx/nested_exception"),
        "__exception/exception_ptr.h": Header((MAKE_EXCEPTION_PTR,), "libcxx/exception_ptr"),
        "__exception/nested_exception.h": Header(_NESTED, "libcxx/nested_exception"),
        "system_error": _SYSTEM_ERROR,
        "__system_error/system_error.h": _SYSTEM_ERROR,
        "mutex": _CALL_ONCE,
        "__mutex/once_flag.h": _CALL_ONCE,
    },
)
