// Descriptors of types, and their identity.
#ifndef DETHROW_TYPE_HPP
#define DETHROW_TYPE_HPP
#pragma GCC system_header

#include "access.hpp"
#include "descriptor_vtable.hpp"
#include "../port/name_table.hpp"
#include "../port/type_name.hpp"

namespace dethrow {

struct Base {
  const Type* type;
  void* (*convert)(void* derived);  // It yields null for null, and for a direct base that is ambiguous.
  bool is_public;
  bool is_virtual;
  bool is_last;
};

enum TypeKind : unsigned char { other_kind, void_kind, null_kind, function_kind, pointer_kind, member_pointer_kind };

// Its first two members are those of std::type_info, so one serves as the other, and the next are where the ABI has
// them for a pointer. That holds both ways: a Type whose `vptr` is the compiler's own describes a type of compiled code,
// and has no further members.
struct Type {
#if DETHROW_TYPE_NAMES
  const void* vptr;
  const char* name;
  unsigned pointee_qualifiers;
  const Type* pointee;
  size_t hash;  // Zero until `name` is filled in.
  const char* (*spell)();
  const Base* (*bases)();
  TypeKind kind;
#else
  const Base* (*bases)();  // In the place of the vptr, which only compiled code would use.
  const char* name;
  const Type* pointee;
  TypeKind kind;
  unsigned char pointee_qualifiers;
  char address_name[2];
#endif
};

template <class T> struct Descriptor;

template <class T> constexpr const Type* type_of() { return &Descriptor<Plain<T>>::value; }

template <class First, class... Rest> struct Last : Last<Rest...> {};
template <class Only> struct Last<Only> : Is<Only> {};

template <class T, class = BasesOf<T>> struct BaseTable;
template <class T> struct BaseTable<T, Types<>> {
  static const Base* get() { return nullptr; }
};
template <class T, class... B> struct BaseTable<T, Types<B...>> {
  static const Base* get() {
    static const Base table[] = {{type_of<B>(), &to_base<T, B>, IsPublic<T, B>::value, IsVirtual<T, B>::value,
                                  Same<B, typename Last<B...>::type>::value}...};
    return table;
  }
};

// Specialise it to list a class's bases where they are not known at its definition.
template <class T, class = void> struct BaseSource {
  static constexpr const Base* (*function())() { return function(Same<BasesOf<T>, Types<>>()); }
  static constexpr const Base* (*function(Yes))() { return nullptr; }
  static constexpr const Base* (*function(No))() { return &BaseTable<T>::get; }
};

template <TypeKind Kind, class Pointee = No, class Base = Pointee> struct Shaped {
  static constexpr TypeKind kind = Kind;
  static constexpr const Type* pointee() { return Kind >= pointer_kind ? type_of<Pointee>() : nullptr; }
  static constexpr unsigned char qualifiers = Unqualified<Base>::qualifiers;
};

template <TypeKind Kind> struct Leaf {
  static constexpr TypeKind kind = Kind;
  static constexpr const Type* pointee() { return nullptr; }
  static constexpr unsigned char qualifiers = 0;
};

template <class T> struct Shape : Leaf<Same<const T, T>::value ? function_kind : other_kind> {};
template <> struct Shape<void> : Leaf<void_kind> {};
template <> struct Shape<decltype(nullptr)> : Leaf<null_kind> {};
template <class T> struct Shape<T*> : Shaped<pointer_kind, T> {};
// Two of these convert only if they are the same but for the member's qualifiers.
template <class T, class C> struct Shape<T C::*> : Shaped<member_pointer_kind, Types<Plain<T>, C>, T> {};

#if __cpp_noexcept_function_type
template <class R, class... A> struct Shape<R(A...) noexcept> : Leaf<function_kind> {
  static constexpr const Type* pointee() { return type_of<R(A...)>(); }
};
#endif

#if DETHROW_TYPE_NAMES
template <class T> struct Descriptor { static Type value; };
template <class T>
Type Descriptor<T>::value = {DETHROW_DESCRIPTOR_VPTR(Shape<T>::kind == pointer_kind),
                             nullptr,
                             Shape<T>::qualifiers,
                             Shape<T>::pointee(),
                             0,
                             &dethrow_name_of<T>,
                             BaseSource<T>::function(),
                             Shape<T>::kind};

inline bool is_compiled(const Type* type) { return !is_descriptor_vptr(type->vptr); }
inline bool is_function(const Type* described) { return described->kind == function_kind; }

inline const Type* named(const Type*);

// Threads that race here write the same values.
DETHROW_COLD inline size_t fill_in_name(const Type* described) {
  Type* type = const_cast<Type*>(described);
  if (type->kind == pointer_kind) named(type->pointee);  // Compiled code reads its name without asking.
  const char* name = type->spell();
  size_t hash = 0;
  for (const char* p = name; *p; ++p) hash = hash * 131 + static_cast<unsigned char>(*p);
  __atomic_store_n(&type->name, name, __ATOMIC_RELAXED);
  __atomic_store_n(&type->hash, hash | 1, __ATOMIC_RELEASE);
  return hash | 1;
}

DETHROW_INLINE size_t hash_of(const Type* type) {
  const size_t hash = __atomic_load_n(&type->hash, __ATOMIC_ACQUIRE);
  return DETHROW_LIKELY(hash) ? hash : fill_in_name(type);
}

inline const Type* named(const Type* type) {
  if (!is_compiled(type)) hash_of(type);
  return type;
}

// Each shared library may have its own descriptor of a type.
__attribute__((noinline)) inline bool same_type(const Type* a, const Type* b) {
  if (a == b) return true;
  if (!is_compiled(a) && !is_compiled(b) && hash_of(a) != hash_of(b)) return false;
  return named(a)->name[0] != '*' && __builtin_strcmp(a->name, named(b)->name) == 0;
}

#else
template <class T> struct Descriptor {
  static const Type value;
#if DETHROW_NAME_TABLE
  __attribute__((used)) static void list_name() { dethrow_list_name<T, &value>(); }
#endif
};
template <class T>
const Type Descriptor<T>::value = {BaseSource<T>::function(), value.address_name,   Shape<T>::pointee(),
                                   Shape<T>::kind,            Shape<T>::qualifiers, "*"};

constexpr bool is_compiled(const Type*) { return false; }
inline const Type* named(const Type* type) { return type; }
inline bool same_type(const Type* a, const Type* b) { return a == b; }
#endif

}  // namespace dethrow

#endif
