// The name that the compiler's own RTTI would give a type.
#ifndef DETHROW_TYPE_NAME_HPP
#define DETHROW_TYPE_NAME_HPP
#pragma GCC system_header

#include "../core/traits.hpp"

#if DETHROW_TYPE_NAMES
namespace dethrow {
template <class T> struct Spelling;
}

// The symbol of `dethrow_spelling(T*)` is a fixed prefix and then T's mangled name. It has to be a function of the
// global namespace and no template, or the substitutions within that name would be numbered differently.
template <class T> struct dethrow_speller {
  friend __attribute__((visibility("hidden"))) void dethrow_spelling(T*) {}
};

namespace dethrow {

// Can a type of another unit have the same name? Those of anonymous namespaces and static functions can.
inline bool is_ambiguous_name(const char* name) {
  bool local = false;
  for (const char* p = name; *p; ++p) {
    if (*p == '$' || *p == '.') return true;
    if (*p == 'Z') local = true;
    if (local && *p == 'L' && p[1] >= '1' && p[1] <= '9') return true;
    if (*p < '1' || *p > '9') continue;
    size_t length = 0;
    while (*p >= '0' && *p <= '9') length = length * 10 + size_t(*p++ - '0');
    if (*p == '$' || *p == '.' || __builtin_strncmp(p, "_GLOBAL__N", 10) == 0) return true;
    for (; length > 0 && *p; --length) ++p;
    --p;
  }
  return false;
}

// A leading '*' tells std::type_info to compare addresses.
inline const char* finish_name(char* symbol) {
  char* name = symbol + sizeof "_Z16dethrow_spellingP" - 1;
  if (!is_ambiguous_name(name)) return name;
  __atomic_store_n(name - 1, '*', __ATOMIC_RELAXED);
  return name - 1;
}

}  // namespace dethrow

template <class T> __attribute__((noinline)) const char* dethrow_name_of() {
  (void)sizeof(dethrow_speller<T>);
  void dethrow_spelling(T*);
  char* symbol;
#ifdef __x86_64__
  __asm__(".pushsection .data.dethrow_names,\"aw?\"\n.Ldethrow_name%=: .asciz \"%P1\"\n.popsection\n"
          "lea {.Ldethrow_name%=(%%rip), %0|%0, [rip + .Ldethrow_name%=]}"
          : "=r"(symbol)
          : "X"(static_cast<void (*)(T*)>(&dethrow_spelling)));
#else
  __asm__(".pushsection .data.dethrow_names,\"aw?\"\n.Ldethrow_name%=: .asciz \"%1\"\n.popsection\n"
          "adrp %0, .Ldethrow_name%=\nadd %0, %0, :lo12:.Ldethrow_name%="
          : "=r"(symbol)
          : "S"(static_cast<void (*)(T*)>(&dethrow_spelling)));
#endif
  return dethrow::finish_name(symbol);
}
#endif

#endif
