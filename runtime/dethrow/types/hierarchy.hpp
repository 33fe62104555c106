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
    __PTRDIFF_TYPE__ offset_and_flags;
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
      const __PTRDIFF_TYPE__ offset = base->offset_and_flags >> offset_shift;
      char* part = object + offset;
      if (base->offset_and_flags & virtual_flag) part = Visitor::virtual_part(object, base->type, offset);
      visitor.visit(base->type, part, is_public && (base->offset_and_flags & public_flag));
    }
  }
};

// A compiled pointer to member counts as a type that converts to no other.
inline TypeKind kind_of(const Type* type) {
  if (!is_compiled(type)) return type->kind;
  const CompiledClass* compiled = reinterpret_cast<const CompiledClass*>(type);
  if (compiled->is("pointer_type")) return pointer_kind;
  if (compiled->is("function_type")) return function_kind;
  return !__builtin_strcmp(type->name, "v") ? void_kind : !__builtin_strcmp(type->name, "Dn") ? null_kind : other_kind;
}
#else
inline TypeKind kind_of(const Type* type) { return type->kind; }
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

  // Inlining the recursion would triple its size.
  DETHROW_COLD void visit(const Type* type, void* object, bool by_public_path) {
    if (same_type(type, wanted)) return static_cast<Kind*>(this)->note(type, object, by_public_path);
#if DETHROW_TYPE_NAMES
    if (is_compiled(type)) {
      const CompiledClass* compiled = reinterpret_cast<const CompiledClass*>(type);
      return object ? compiled->visit_bases(static_cast<char*>(object), by_public_path, *static_cast<Kind*>(this)) : void();
    }
#endif
    for (const Base* base = type->bases ? type->bases() : nullptr; base; base = base->is_last ? nullptr : base + 1) {
      // An ambiguous direct base has no address. Its virtual bases are met on the other path to its class.
      if (object || !base->is_virtual) visit(base->type, Kind::part(object, base), by_public_path & base->is_public);
    }
  }

  static void* part(void* object, const Base* base) { return base->convert(object); }
  // Of a compiled class, whose vtable has the distance at this offset.
  static char* virtual_part(char* object, const Type*, __PTRDIFF_TYPE__ offset) {
    return object + *reinterpret_cast<__PTRDIFF_TYPE__*>(*reinterpret_cast<char**>(object) + offset);
  }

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

// It leaves out the virtual bases.
struct OwnPartSearch : BasicSearch<OwnPartSearch> {
  using BasicSearch::BasicSearch;
  static void* part(void* object, const Base* base) { return base->is_virtual ? nullptr : base->convert(object); }
  static char* virtual_part(char*, const Type*, __PTRDIFF_TYPE__) { return nullptr; }
};

// Only a subobject that holds the source counts, and its access is the source's in it.
struct SearchAround : BasicSearch<SearchAround> {
  const Search source;
  bool met_unreachable = false;

  SearchAround(const Type* type, const Search& held) : BasicSearch(type, nullptr), source(held) {}

  void note(const Type* type, void* object, bool) {
    met_unreachable |= !object;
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
  static char* virtual_part(char*, const Type* base, __PTRDIFF_TYPE__) { return static_cast<char*>(erase(base)); }
};

// The one subobject of that type, and at that address if one is given.
inline void* find_in(const Dynamic& whole, const Type* wanted, const void* at = nullptr, bool any_access = false) {
  Search search(wanted, at);
  search.is_public = any_access;
  return search.in(whole.type, whole.object);
}

// The run-time check of [expr.dynamic.cast] is a down-cast if there is one, or else a cross-cast.
inline void* cast_down(const Dynamic& whole, const Type* source_type, const void* source, const Type* target) {
  SearchAround search(target, search_for(source_type, source));
  void* const found = search.in(whole.type, whole.object);
  if (!found || !search.met_unreachable) return found;
  // An ambiguous direct base holds the source too, if that lies in one of the target's virtual bases.
  return OwnPartSearch(source_type, source).in(target, found) ? found : nullptr;
}

inline void* cast_across(const Dynamic& whole, const Type* source_type, const void* source, const Type* target) {
  return find_in(whole, source_type, source) ? find_in(whole, target) : nullptr;
}

// If so, the pointer is adjusted. A compiled handler asks this of a descriptor too.
inline bool converts_to_base(const Type* type, const Type* wanted, void** pointer) {
  if (!*pointer) return ImaginarySearch(wanted, nullptr).in(type, pointer);
  void* base = search_for(wanted).in(type, *pointer);
  if (base) *pointer = base;
  return base;
}

// Compiled code keeps further flags beside const and volatile.
DETHROW_INLINE unsigned qualifiers_of(const Type* pointer) {
  return DETHROW_TYPE_NAMES ? pointer->pointee_qualifiers & 3 : pointer->pointee_qualifiers;
}

// [conv.qual] and [conv.fctptr]: qualifiers may be added at a level only if all above it are const.
inline bool converts_by_qualification(const Type* from, const Type* to) {
  for (bool const_above = true, top = true;; top = false) {
    if (kind_of(from) != to->kind || to->kind < pointer_kind) return false;
    if (qualifiers_of(from) & ~to->pointee_qualifiers) return false;
    if (qualifiers_of(from) != to->pointee_qualifiers && !const_above) return false;
    const_above = const_above && (to->pointee_qualifiers & 1);
    from = from->pointee;
    to = to->pointee;
    if (same_type(from, to)) return true;
    if (top && !is_compiled(from) && from->kind == function_kind && from->pointee) return same_type(from->pointee, to);
  }
}

// Does a handler for the pointer type `wanted` catch this? If so, `pointer` is adjusted. [except.handle]
inline bool converts_pointer(const Type* thrown, const Type* wanted, void*& pointer) {
  if (converts_by_qualification(thrown, wanted)) return true;
  if (kind_of(thrown) != pointer_kind || (qualifiers_of(thrown) & ~wanted->pointee_qualifiers)) return false;
  if (wanted->pointee->kind == void_kind) return kind_of(thrown->pointee) != function_kind;
  return converts_to_base(thrown->pointee, wanted->pointee, &pointer);
}

}  // namespace dethrow

#endif
