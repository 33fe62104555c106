// Firmware's descriptors have no names. Each adds its name to a section, which the linker keeps only if some code that
// it keeps looks a name up.
#ifndef DETHROW_NAME_TABLE_HPP
#define DETHROW_NAME_TABLE_HPP
#pragma GCC system_header

#include "../fatal.hpp"
#include "type_name.hpp"

#if DETHROW_NAME_TABLE
namespace dethrow {
struct Type;

// Each row is the address of a descriptor and a symbol, padded to the next address.
extern const char name_table[] __asm__("__start_dethrow_names") __attribute__((weak));
extern const char name_table_end[] __asm__("__stop_dethrow_names") __attribute__((weak));

inline const char* listed_name(const void* type) noexcept {
  for (const char* row = name_table; row < name_table_end;) {
    const char* const symbol = row + sizeof type;
    if (*reinterpret_cast<const void* const*>(row) == type) return symbol + sizeof DETHROW_SPELLING_PREFIX - 1;
    row = symbol + (__builtin_strlen(symbol) / sizeof type + 1) * sizeof type;
  }
  fatal("dethrow: the linker dropped the section dethrow_names\n");
}
}  // namespace dethrow

template <class T, const dethrow::Type* Described> DETHROW_INLINE void dethrow_list_name() {
  (void)sizeof(dethrow_speller<T>);
  void dethrow_spelling(T*);
  __asm__ volatile(".pushsection dethrow_names,\"a?\"\n.balign " DETHROW_TEXT_OF(__SIZEOF_POINTER__) "\n"
                   ".dc.a " DETHROW_SYMBOL_TEXT(0) "\n.asciz \"" DETHROW_SYMBOL_TEXT(1) "\"\n"
                   ".balign " DETHROW_TEXT_OF(__SIZEOF_POINTER__) "\n.popsection"
                   :
                   : DETHROW_SYMBOL_OPERAND(Described),
                     DETHROW_SYMBOL_OPERAND(static_cast<void (*)(T*)>(&dethrow_spelling)));
}
#endif

#endif
