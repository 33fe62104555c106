// Each polymorphic class lists its vtable in a section, so that an object is known by its vptr even if no constructor
// ran: the compiler initialised it, or untranslated code built it. C++ cannot name a vtable, but the assembler can.
#ifndef DETHROW_PORT_VTABLE_LIST_HPP
#define DETHROW_PORT_VTABLE_LIST_HPP
#pragma GCC system_header

#include "linkage.h"
#include "type_name.hpp"

#define DETHROW_LISTS_VTABLES (DETHROW_ELF_MODULES && DETHROW_TYPE_NAMES)

#if DETHROW_LISTS_VTABLES
// lld's --gc-sections drops a section that nothing but its bounds refers to, unless it has this flag.
#if __clang_major__ >= 13 || __GNUC__ >= 11
#define DETHROW_RETAINED "R"
#else
#define DETHROW_RETAINED
#endif

namespace dethrow {

struct Type;

struct ListedVtable {
  // The same twice, until tools/isolate.py renames translated code's. Null if the program has no use for it.
  const uintptr_t* vtables[2];
  const Type* (*type)();
  uintptr_t has_virtual_bases;

  bool has(const void* vptr) const { return is_in(vtables[0], vptr) || is_in(vtables[1], vptr); }

  // A vptr points past two words, and past the offsets that virtual bases put before those. Any address up to the
  // first function is in this vtable.
  bool is_in(const uintptr_t* vtable, const void* vptr) const {
    constexpr uintptr_t largest_offset = 1 << 20;
    if (!vtable) return false;
    const uintptr_t* slot = vtable + 2;
    if (has_virtual_bases && vptr > slot)
      while (slot != vptr && *slot + largest_offset < 2 * largest_offset) ++slot;
    return slot == vptr;
  }
};

extern const ListedVtable first_listed_vtable[] __asm__("__start_dethrow_vtables") DETHROW_IN_MODULE;
extern const ListedVtable last_listed_vtable[] __asm__("__stop_dethrow_vtables") DETHROW_IN_MODULE;

}  // namespace dethrow

// The vtable's symbol is "_ZTV" and what follows the prefix in that of `dethrow_spelling`. The assembler has no
// strings, so the letters so far are kept in the bodies of two macros, which each further letter defines anew.
template <class T, const dethrow::Type* (*Described)(), bool HasVirtualBases>
DETHROW_INLINE void dethrow_list_vtable() {
  (void)sizeof(dethrow_speller<T>);
  void dethrow_spelling(T*);
  __asm__ volatile(
      ".ifndef .Ldethrow_has_macros\n.set .Ldethrow_has_macros, 1\n"
      ".macro dethrow_append\n.endm\n.macro dethrow_refer\n.endm\n"
      ".macro dethrow_keep letters\n.purgem dethrow_append\n.purgem dethrow_refer\n"
      ".macro dethrow_append letter\ndethrow_keep \\letters\\letter\n.endm\n"
      ".macro dethrow_refer alias\n.weakref \\alias, \\letters\n.endm\n"
      ".endm\n.endif\n"
      "dethrow_keep _ZTV\n.set .Ldethrow_skip, %c3\n"
      ".irpc letter," DETHROW_SYMBOL_TEXT(0) "\n"
      ".if .Ldethrow_skip\n.set .Ldethrow_skip, .Ldethrow_skip - 1\n.else\ndethrow_append \\letter\n.endif\n.endr\n"
      "dethrow_refer .Ldethrow_vtable%=\n"
      ".pushsection dethrow_vtables,\"aw" DETHROW_RETAINED "?\"\n.balign " DETHROW_TEXT_OF(__SIZEOF_POINTER__) "\n"
      ".dc.a .Ldethrow_vtable%=, .Ldethrow_vtable%=, " DETHROW_SYMBOL_TEXT(1) ", %c2\n.popsection"
      :
      : DETHROW_SYMBOL_OPERAND(static_cast<void (*)(T*)>(&dethrow_spelling)), DETHROW_SYMBOL_OPERAND(Described),
        "n"(int(HasVirtualBases)), "n"(int(sizeof DETHROW_SPELLING_PREFIX - 1)));
}
#endif

#endif
