// What a hosted program says of an exception that nothing catches. exception.hpp includes it.
#ifndef DETHROW_UNCAUGHT_HPP
#define DETHROW_UNCAUGHT_HPP
#pragma GCC system_header

#if DETHROW_TYPE_NAMES
namespace dethrow {

// The library's demangler would be a quarter of a small static program, so there it serves only if it is linked anyway.
namespace system {
#if DETHROW_LIBRARY_THROWS
static char* linked_demangle(const char*, char*, size_t*, int*) __attribute__((weakref("__cxa_demangle")));
inline char* demangle(const char* name) { return linked_demangle ? linked_demangle(name, 0, 0, 0) : nullptr; }
#elif DETHROW_UNWINDER
char* library_demangle(const char*, char*, size_t*, int*) __asm__(DETHROW_SYMBOL_NAME("__cxa_demangle"));
inline char* demangle(const char* name) { return library_demangle(name, 0, 0, 0); }
#else
inline char* demangle(const char*) { return nullptr; }
#endif
}  // namespace system

// The name of a class that is no template's instance, such as N3app5ErrorE. False for any other.
DETHROW_COLD inline bool spell_plain_name(const char* mangled, char* text, const char* end) {
  const bool is_nested = *mangled == 'N';
  mangled += is_nested;
  for (const char* const start = text; *mangled != (is_nested ? 'E' : '\0');) {
    const bool is_std = mangled[0] == 'S' && mangled[1] == 't';
    size_t length = is_std ? 3 : 0;
    while (*mangled >= '0' && *mangled <= '9') length = length * 10 + size_t(*mangled++ - '0');
    if (!length || length + 3 > size_t(end - text)) return false;
    if (text != start) *text++ = ':', *text++ = ':';
    for (const char* letter = is_std ? "std" : mangled; length--;) *text++ = *letter++, mangled += !is_std;
    mangled += is_std ? 2 : 0;
    *text = '\0';
  }
  return !mangled[is_nested];
}

DETHROW_COLD inline void report_uncaught(const Exception& exception) {
  const Dynamic thrown = thrown_by(&exception);
  const Origin origin = origin_of(&exception);
  const char* name = named(thrown.type)->name;
  name += *name == '*';
  char text[128];
  char* readable = system::demangle(name);
  DETHROW_PRINT("terminate called after throwing an instance of '");
  DETHROW_PRINT(readable ? readable : spell_plain_name(name, text, text + sizeof text) ? text : name);
  DETHROW_PRINT("'\n");
  __builtin_free(readable);
  if (const char* what = origin.what ? origin.what(thrown.object) : nullptr) {
    DETHROW_PRINT("  what():  ");
    DETHROW_PRINT(what);
    DETHROW_PRINT("\n");
  }
  __builtin_snprintf(text, sizeof text, ":%d\n", origin.line);
  DETHROW_PRINT("  thrown at ");
  DETHROW_PRINT(origin.file ? origin.file : "compiled library code\n");
  if (origin.file) DETHROW_PRINT(text);
}

}  // namespace dethrow
#endif

#endif
