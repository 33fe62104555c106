// The class that a vptr belongs to. Constructors and throw-expressions record theirs, and where the target allows, each
// class also lists its vtable.
#ifndef DETHROW_REGISTRY_HPP
#define DETHROW_REGISTRY_HPP
#pragma GCC system_header

#include "../core/storage.hpp"
#include "../port/atomics.hpp"
#include "../port/modules.hpp"
#include "type.hpp"

namespace dethrow {

struct Registration {
  const void* vptr;
  const Type* type;
  Registration* next;
};

// Each shared library has its own, so nothing is left pointing into one that is unloaded.
constexpr size_t registry_size = DETHROW_HOSTED ? 128 : 1;
extern "C" {
DETHROW_IN_MODULE Registration* dethrow_registry_v2[registry_size];
}

DETHROW_INLINE Registration*& bucket_of(const void* vptr) {
  return dethrow_registry_v2[reinterpret_cast<uintptr_t>(vptr) / sizeof vptr % registry_size];
}

DETHROW_MODULE_DATA inline const Registration* registration_of(const void* vptr) {
  const Registration* found = __atomic_load_n(&bucket_of(vptr), __ATOMIC_ACQUIRE);
  while (found && found->vptr != vptr) found = found->next;
  return found;
}

// Stands for the type where an optimiser has merged the vtables of two classes, which it may if they are alike.
DETHROW_INLINE const Type* merged() { return reinterpret_cast<const Type*>(1); }

inline const Type* either(const Type* known, const Type* type) {
  return known && (known == merged() || !same_type(known, type)) ? merged() : type;
}

// `first` is a class's own record. It has further vptrs while it is a base under construction in a class with virtual
// bases.
DETHROW_COLD DETHROW_MODULE_DATA inline void add_registration(Registration* first, const void* vptr, const Type* type) {
  if (const Registration* known = registration_of(vptr)) {
    if (!DETHROW_HOSTED || !type || (type = either(known->type, type)) == known->type) return;
  }
  const Type* unused = nullptr;
  Registration* added = first;
  if (!first || !replace_atomically(first->type, unused, type)) {
    added = static_cast<Registration*>(allocate_for_good(sizeof(Registration)));
    added->type = type;
  }
  __atomic_store_n(&added->vptr, vptr, __ATOMIC_RELAXED);
  added->next = nullptr;
  while (!replace_atomically(bucket_of(vptr), added->next, added)) {}
}

#if DETHROW_LISTS_VTABLES
constexpr unsigned registry_note = 1;

DETHROW_HIDDEN DETHROW_COLD __attribute__((used)) inline const Type* type_in_this_module(const void* vptr) {
  DETHROW_NOTE(registry_note, &type_in_this_module);
  const Registration* const known = registration_of(vptr);
  const Type* type = known ? known->type : nullptr;
  for (const ListedVtable* listed = first_listed_vtable; listed != last_listed_vtable; ++listed)
    if (listed->has(vptr)) type = either(type, listed->type());
  return type;
}

// What this module lists is remembered, and so is a vptr that none knows. Another module may yet be unloaded.
DETHROW_COLD DETHROW_HIDDEN inline const Type* look_for_type(const void* vptr) {
  const Type* const own = type_in_this_module(vptr);
  const Type* found = own;
  if (!own) {
    each_module([&](const Module& module) -> bool {
      const auto ask = reinterpret_cast<const Type* (*)(const void*)>(erase(module.noted(registry_note)));
      return ask && (found = ask(vptr));
    });
  }
  if (own || !found) add_registration(nullptr, vptr, own);
  return found;
}
#else
constexpr const Type* look_for_type(const void*) { return nullptr; }
#endif

// Null if it is not known.
DETHROW_MODULE_DATA inline const Type* registered_type(const void* vptr) {
  const Registration* const known = registration_of(vptr);
  const Type* const type = known ? known->type : look_for_type(vptr);
  if (DETHROW_HOSTED && DETHROW_UNLIKELY(type == merged()))
    fatal("dethrow: two classes share a vtable; build without -fipa-icf-variables and --icf\n");
  return type;
}

}  // namespace dethrow

#endif
