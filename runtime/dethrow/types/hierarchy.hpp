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
      if (base->offset_and_flags & virtual_flag)
        offset = *reinterpret_cast<long*>(*reinterpret_cast<char**>(object) + offset);
      visitor.visit(base->type, object + offset, is_public && (base->offset_and_flags & public_flag));
    }
  }
};
#endif

// Looks for the subobjects of one type. Kind may refine it; a program links only the kinds that it needs.
template <class Kind> struct BasicSearch {
  const Type* wanted;
  const void* at;  // If set, only the subobject at this address counts.
  void* found = nullptr;
  bool is_public = false, is_ambiguous = false;

  BasicSearch(const Type* type, const void* address) : wanted(type), at(address) {}

  void* in(const Type* type, void* object) {
    visit(type, object, true);
    return is_public && !is_ambiguous ? found : nullptr;
  }

  void visit(const Type* type, void* object, bool by_public_path) {
    if (same_type(type, wanted)) return static_cast<Kind*>(this)->note(type, object, by_public_path);
#if DETHROW_TYPE_NAMES
    if (is_compiled(type)) {
      const CompiledClass* compiled = reinterpret_cast<const CompiledClass*>(type);
      return object ? compiled->visit_bases(static_cast<char*>(object), by_public_path, *this) : void();
    }
#endif
    for (const Base* base = type->bases ? type->bases() : nullptr; base; base = base->is_last ? nullptr : base + 1) {
      // An ambiguous direct base has no address. Its virtual bases are met on the other path to its class.
      if (object || !base->is_virtual) visit(base->type, Kind::part(object, base), by_public_path & base->is_public);
    }
  }

  static void* part(void* object, const Base* base) { return base->convert(object); }

  void note(const Type*, void* object, bool by_public_path) {
    if (at && at != object) return;
    if (!object || (found && found != object)) is_ambiguous = true;
    found = object;
    is_public |= by_public_path;
  }
};

struct Search : BasicSearch<Search> {
  using BasicSearch::BasicSearch;
};

inline Search search_for(const Type* wanted, const void* at = nullptr) { return Search(wanted, at); }

// Only a subobject that holds the source counts, and its access is the source's in it.
struct SearchAround : BasicSearch<SearchAround> {
  const Search source;

  SearchAround(const Type* type, const Search& held) : BasicSearch(type, nullptr), source(held) {}

  void note(const Type* type, void* object, bool) {
    Search inner = source;
    const bool holds_publicly = inner.in(type, object);
    if (inner.found) BasicSearch::note(type, object, holds_publicly);
  }
};

// There is no object, since a null pointer is being converted.
struct ImaginarySearch : BasicSearch<ImaginarySearch> {
  using BasicSearch::BasicSearch;

  // A number that is the same for two paths only if they lead to the same subobject.
  static void* part(void* object, const Base* base) {
    if (base->is_virtual) return erase(base->type);
    const uintptr_t path = reinterpret_cast<uintptr_t>(object) * 31 + reinterpret_cast<uintptr_t>(base);
    return reinterpret_cast<void*>(path | 1);
  }
};

// The one subobject of that type, and at that address if one is given.
inline void* find_in(const Dynamic& whole, const Type* wanted, const void* at = nullptr, bool any_access = false) {
  Search search(wanted, at);
  search.is_public = any_access;
  return search.in(whole.type, whole.object);
}

// The run-time check of [expr.dynamic.cast] is a down-cast if there is one, or else a cross-cast.
inline void* cast_down(const Dynamic& whole, const Type* source_type, const void* source, const Type* target) {
  return SearchAround(target, search_for(source_type, source)).in(whole.type, whole.object);
}

inline void* cast_across(const Dynamic& whole, const Type* source_type, const void* source, const Type* target) {
  return find_in(whole, source_type, source) ? find_in(whole, target) : nullptr;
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
  if (!pointer) return ImaginarySearch(wanted->pointee, nullptr).in(thrown->pointee, &pointer);
  void* base = search_for(wanted->pointee).in(thrown->pointee, pointer);
  if (base) pointer = base;
  return base;
}

}  // namespace dethrow

#endif
