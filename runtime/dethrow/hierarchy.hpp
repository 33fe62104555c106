// Finding a base class within an object.
#ifndef DETHROW_HIERARCHY_HPP
#define DETHROW_HIERARCHY_HPP
#pragma GCC system_header

#include "type.hpp"

namespace dethrow {

#if DETHROW_TYPE_NAMES
// The Itanium C++ ABI's type information, section 2.9.5.
struct CompiledClass {
  const void* vptr;
  const char* name;
  union {
    const Type* only_base;
    struct {
      unsigned flags, base_count;
    } several;
  };
  struct {
    const Type* type;
    long offset_and_flags;
  } bases[1];

  enum { virtual_flag = 1, public_flag = 2, offset_shift = 8 };

  // The class of a type_info says which members it has.
  bool is(const char* class_name) const {
    return __builtin_strstr(static_cast<const Type* const*>(vptr)[-1]->name, class_name);
  }

  template <class Visitor> void visit_bases(char* object, bool is_public, Visitor& visitor) const {
    if (is("si_class") || is("iosfail")) return visitor.visit(only_base, object, is_public);
    if (!is("vmi_class")) return;
    for (const auto* base = bases; base != bases + several.base_count; ++base) {
      long offset = base->offset_and_flags >> offset_shift;
      if (base->offset_and_flags & virtual_flag) offset = *reinterpret_cast<long*>(*reinterpret_cast<char**>(object) + offset);
      visitor.visit(base->type, object + offset, is_public && (base->offset_and_flags & public_flag));
    }
  }
};
#endif

// Looks for the subobjects of one type.
struct Search {
  const Type* wanted;
  const void* at;         // If set, only the subobject at this address counts.
  const Search* holding;  // If set, only those in which that search succeeds count, and its access is theirs.
  bool imaginary;         // There is no object: a null pointer is being converted.
  void* found;
  bool is_public, is_ambiguous;

  void* in(const Type* type, void* object) {
    visit(type, object, true);
    return is_public && !is_ambiguous ? found : nullptr;
  }

  void visit(const Type* type, void* object, bool by_public_path) {
    if (same_type(type, wanted)) return note(type, object, by_public_path);
#if DETHROW_TYPE_NAMES
    if (is_compiled(type))
      return reinterpret_cast<const CompiledClass*>(type)->visit_bases(static_cast<char*>(object), by_public_path, *this);
#endif
    if (!type->bases) return;
    for (const Base* base = type->bases(); base->type; ++base) {
      void* part = imaginary ? nullptr : base->convert(object);
      visit(base->type, part ? part : imagine(object, base), by_public_path && base->is_public);
    }
  }

  // A number that is the same for two paths only if they lead to the same subobject.
  static void* imagine(void* object, const Base* base) {
    if (base->is_virtual) return erase(base->type);
    return reinterpret_cast<void*>((reinterpret_cast<uintptr_t>(object) * 31 + reinterpret_cast<uintptr_t>(base)) | 1);
  }

  void note(const Type* type, void* object, bool by_public_path) {
    if (at && at != object) return;
    if (holding) {
      Search inner = *holding;
      by_public_path = inner.in(type, object);
      if (!inner.found) return;
    }
    if (found && found != object) is_ambiguous = true;
    found = object;
    is_public |= by_public_path;
  }
};

inline Search search_for(const Type* wanted, const void* at = nullptr) {
  return Search{wanted, at, nullptr, false, nullptr, false, false};
}

// The run-time check of [expr.dynamic.cast]: a down-cast if there is one, or else a cross-cast.
inline void* cast_within(Dynamic whole, const Type* source_type, const void* source, const Type* target) {
  Search for_source = search_for(source_type, source), down = search_for(target);
  down.holding = &for_source;
  if (void* derived = down.in(whole.type, whole.object)) return derived;
  return for_source.in(whole.type, whole.object) ? search_for(target).in(whole.type, whole.object) : nullptr;
}

// [conv.qual] and [conv.fctptr]: qualifiers may be added at a level only if all above it are const.
inline bool converts_by_qualification(const Type* from, const Type* to) {
  for (bool const_above = true, top = true;; top = false) {
    if (from->kind != to->kind || from->kind < pointer_kind) return false;
    if (from->pointee_qualifiers & ~to->pointee_qualifiers) return false;
    if (from->pointee_qualifiers != to->pointee_qualifiers && !const_above) return false;
    const_above = const_above && (to->pointee_qualifiers & 1);
    from = from->pointee;
    to = to->pointee;
    if (same_type(from, to)) return true;
    if (top && from->kind == function_kind && from->pointee) return same_type(from->pointee, to);
  }
}

// Does a handler for the pointer type `wanted` catch this? If so, `pointer` is adjusted. [except.handle]
inline bool converts_pointer(const Type* thrown, const Type* wanted, void*& pointer) {
  if (converts_by_qualification(thrown, wanted)) return true;
  if (thrown->kind != pointer_kind || (thrown->pointee_qualifiers & ~wanted->pointee_qualifiers)) return false;
  if (wanted->pointee->kind == void_kind) return thrown->pointee->kind != function_kind;
  Search search = search_for(wanted->pointee);
  search.imaginary = !pointer;
  void* base = search.in(thrown->pointee, pointer);
  if (base && pointer) pointer = base;
  return base;
}

}  // namespace dethrow

#endif
