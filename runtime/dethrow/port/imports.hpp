// Looking up symbols, and the slots through which the loaded modules call each other's functions.
#ifndef DETHROW_PORT_IMPORTS_HPP
#define DETHROW_PORT_IMPORTS_HPP
#pragma GCC system_header

#include "modules.hpp"

#if DETHROW_LISTS_VTABLES
namespace dethrow {

namespace system {
// A static program has none of these, unless it asks for them.
void* find_symbol(void* scope, const char*) DETHROW_ABI_SYMBOL("dlsym") __attribute__((weak));
void* open_module(const char*, int) DETHROW_ABI_SYMBOL("dlopen") __attribute__((weak));
int protect(uintptr_t page, size_t, int access) DETHROW_ABI_SYMBOL("mprotect");
int page_size() DETHROW_ABI_SYMBOL("getpagesize");
}  // namespace system

// Which modules come later depends on the one that asks, so this must be neither shared nor left by a jump.
DETHROW_INLINE void* find_symbol(void* scope, const char* name) {
  void* const found = system::find_symbol ? system::find_symbol(scope, name) : nullptr;
  __asm__ volatile("");
  return found;
}

inline void* later_modules() { return reinterpret_cast<void*>(-1L); }
inline void* whole_program() { return system::open_module ? system::open_module(nullptr, 1) : nullptr; }

inline bool holds(const Module& module, unsigned kind, uintptr_t address) {
  for (const Segment& segment : module)
    if (segment.kind == kind && address - module.base - segment.address < segment.size) return true;
  return false;
}

inline bool are_in_one_module(const void* first, const void* second) {
  bool found = false;
  each_module([&](const Module& module) -> bool {
    return found = holds(module, Segment::loaded, reinterpret_cast<uintptr_t>(first)) &&
                   holds(module, Segment::loaded, reinterpret_cast<uintptr_t>(second));
  });
  return found;
}

#if DETHROW_TARGET_READS_JUMPS
// The tables of a module's dynamic section, as the System V ABI has them.
struct Imports {
#ifdef __LP64__
  enum Tag { call_bytes = 2, names = 5, symbols = 6, data = 7, data_bytes = 8, calls = 23, tag_count };
  struct Relocation { uintptr_t offset; unsigned kind, symbol; uintptr_t addend; };
  struct Symbol { unsigned name, other[5]; };
#else
  enum Tag { call_bytes = 2, names = 5, symbols = 6, data = 17, data_bytes = 18, calls = 23, tag_count };
  struct Relocation { uintptr_t offset; unsigned kind : 8, symbol : 24; };
  struct Symbol { unsigned name, other[3]; };
#endif
#if defined(__aarch64__)
  enum { address_slot = 1025, call_slot = 1026 };
#elif defined(__arm__)
  enum { address_slot = 21, call_slot = 22 };
#elif defined(__riscv)
  enum { address_slot = 2, call_slot = 5 };
#else
  enum { address_slot = 6, call_slot = 7 };
#endif

  const Module& module;
  uintptr_t values[tag_count];

  explicit Imports(const Module& of) : module(of), values() {
    for (const Segment& segment : module) {
      if (segment.kind != Segment::dynamic) continue;
      for (auto pair = reinterpret_cast<const uintptr_t*>(module.base + segment.address); pair[0]; pair += 2)
        if (pair[0] < tag_count) values[pair[0]] = pair[1];
    }
  }

  // The loader has added the base already, unless the section is read-only.
  template <class T> const T* table(Tag tag) const {
    return reinterpret_cast<const T*>(values[tag] + (values[tag] < module.base ? module.base : 0));
  }

  void store(void** slot, void* value) const {
    enum { readable = 1, writable = 2 };
    const uintptr_t size = system::page_size(), page = reinterpret_cast<uintptr_t>(slot) & -size;
    const bool is_sealed = holds(module, Segment::read_only_once_relocated, page + size - 1);
    if (is_sealed && system::protect(page, size, readable | writable)) return;
    __atomic_store_n(slot, value, __ATOMIC_RELEASE);
    if (is_sealed) system::protect(page, size, readable);
  }

  template <class Choose> void change(Tag relocations, Tag bytes, Choose& choose) const {
    for (size_t index = 0; index < values[bytes] / sizeof(Relocation); ++index) {
      const Relocation& each = table<Relocation>(relocations)[index];
      if (each.kind != address_slot && each.kind != call_slot) continue;
      void** const slot = reinterpret_cast<void**>(module.base + each.offset);
      void* const wanted = choose(table<char>(names) + table<Symbol>(symbols)[each.symbol].name, *slot);
      if (wanted != *slot) store(slot, wanted);
    }
  }
};

// `choose` is given each import's name and address, and returns the address that it is to have.
template <class Choose> void each_import(Choose choose) {
  each_module([&](const Module& module) -> bool {
    const Imports imports(module);
    imports.change(Imports::calls, Imports::call_bytes, choose);
    imports.change(Imports::data, Imports::data_bytes, choose);
    return false;
  });
}
#endif

}  // namespace dethrow
#endif

#endif
