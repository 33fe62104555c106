// The executable and the shared libraries of a process. One that has the runtime says so in an ELF note, which no
// version script or -Bsymbolic hides.
#ifndef DETHROW_PORT_MODULES_HPP
#define DETHROW_PORT_MODULES_HPP
#pragma GCC system_header

#include "../core/traits.hpp"
#include "vtable_list.hpp"

#if DETHROW_LISTS_VTABLES
namespace dethrow {

// ELF's program header.
struct Segment {
  enum : unsigned { loaded = 1, dynamic = 2, notes = 4, read_only_once_relocated = 0x6474e552 };
  unsigned kind;
#ifdef __LP64__
  unsigned flags;
  uintptr_t offset, address, physical_address, file_size, size, alignment;
#else
  uintptr_t offset, address, physical_address, file_size, size, flags, alignment;
#endif
};

struct Note {
  unsigned name_size, text_size, kind;
  char name[8];
  int distance;
};

// The C library's dl_phdr_info.
struct Module {
  uintptr_t base;
  const char* path;
  const Segment* segments;
  unsigned short segment_count;

  const Segment* begin() const { return segments; }
  const Segment* end() const { return segments + segment_count; }

  // What DETHROW_NOTE gave, or null.
  const void* noted(unsigned kind) const {
    for (const Segment& segment : *this) {
      if (segment.kind != Segment::notes || segment.alignment > 4) continue;
      for (uintptr_t at = base + segment.address; at + sizeof(Note) <= base + segment.address + segment.size;) {
        const Note& note = *reinterpret_cast<const Note*>(at);
        if (note.kind == kind && note.name_size == sizeof note.name &&
            !__builtin_memcmp(note.name, "dethrow", sizeof note.name))
          return reinterpret_cast<const char*>(&note.distance) + note.distance;
        at += 3 * sizeof(unsigned) + (note.name_size + 3 & -4) + (note.text_size + 3 & -4);
      }
    }
    return nullptr;
  }
};

#define DETHROW_NOTE(kind, address)                                                                             \
  __asm__ volatile(".pushsection .note.dethrow,\"a" DETHROW_RETAINED "?\",%%note\n.balign 4\n.long 8, 4, %c1\n" \
                   ".asciz \"dethrow\"\n.long " DETHROW_SYMBOL_TEXT(0) " - .\n.popsection"                      \
                   :                                                                                            \
                   : DETHROW_SYMBOL_OPERAND(address), "n"(int(kind)))

namespace system {
int each_module(int (*)(const Module*, size_t, void*), void*) DETHROW_ABI_SYMBOL("dl_iterate_phdr");
}

// It stops once `visit` returns true.
template <class Visit> void each_module(Visit visit) {
  const auto step = [](const Module* module, size_t, void* given) -> int {
    return (*static_cast<Visit*>(given))(*module);
  };
  system::each_module(step, &visit);
}

}  // namespace dethrow
#endif

#endif
