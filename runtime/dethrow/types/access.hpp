// What a translated class declares about itself, and the one friend through which the runtime reads it.
#ifndef DETHROW_ACCESS_HPP
#define DETHROW_ACCESS_HPP
#pragma GCC system_header

#include "../library/exception_classes.hpp"
#include "../core/traits.hpp"

// Converting through a type of the global namespace makes lookup find operators that are declared later.
template <class T> struct dethrow_global {
  T value;
  operator T() const { return value; }
};

namespace dethrow {

struct Base;
struct Type;

struct Dynamic {
  const Type* type;
  void* object;
};

// Declarations carry the type of `this`, which tells a class's own from one that it inherits.
template <class Self, bool HasVirtualType, class Bases> struct Heritage {};
template <class Self, bool IsAggregate, class... Declared> struct Members {};

struct Access {
  template <class T> static auto heritage(Rank<1>) -> decltype(some<T&>().dethrow_heritage());
  template <class T> static void heritage(Rank<0>);

  template <class T> static auto members(Rank<1>) -> decltype(some<T&>().dethrow_members(nullptr));
  template <class T> static void members(Rank<0>);
  template <class T> static void find_members(T& object, void** addresses) { object.dethrow_members(addresses); }

  template <class T> static auto dynamic(const T& object) -> decltype(object.dethrow_type()) {
    return object.dethrow_type();
  }

  template <class T> DETHROW_INLINE static T* holder(void* marker) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Winvalid-offsetof"
    return reinterpret_cast<T*>(static_cast<char*>(marker) - __builtin_offsetof(T, dethrow_type_marker));
#pragma GCC diagnostic pop
  }

  template <class T> static const char* name() { return T::dethrow_name(); }

  // The body of the destructor of a class with virtual bases.
  template <class T>
  static auto finish(T& object, Rank<1>) ->
      typename EnableIf<Same<decltype(&T::dethrow_finish), void (T::*)()>::value>::type {
    object.dethrow_finish();
  }
  template <class T> static void finish(T&, Rank<0>) {}

  // A destructor's name is looked up in its class first, so the parameter's must be one that no member has.
  template <class dethrow_T>
  static auto destroy(dethrow_T& object, Rank<1>) -> decltype(object.~dethrow_T()) {
    object.dethrow_T::~dethrow_T();
  }
  // A base from untranslated code may keep its destructor for its heirs.
  template <class dethrow_T> static void destroy(dethrow_T& object, Rank<0>) {
    struct Heir : dethrow_T {
      void destroy_base() { this->dethrow_T::~dethrow_T(); }
    };
    reinterpret_cast<Heir&>(object).destroy_base();
  }

  template <class dethrow_T>
  static auto never_throws(dethrow_T* object, Rank<1>) -> Bool<noexcept(object->~dethrow_T())>;
  static Yes never_throws(const void*, Rank<0>);

  template <class T, class... A>
  static auto allocate(No, A&&... a) -> decltype(T::operator new(static_cast<A&&>(a)...)) {
    return T::operator new(static_cast<A&&>(a)...);
  }
  template <class T, class... A>
  static auto allocate(Yes, A&&... a) -> decltype(T::operator new[](static_cast<A&&>(a)...)) {
    return T::operator new[](static_cast<A&&>(a)...);
  }
  template <class T, class... A> static auto deallocate(No, A&&... a) -> decltype(T::operator delete(a...)) {
    T::operator delete(a...);
  }
  template <class T, class... A> static auto deallocate(Yes, A&&... a) -> decltype(T::operator delete[](a...)) {
    T::operator delete[](a...);
  }
};

template <class T, class Declared> struct HeritageFrom {
  static constexpr bool declared = false, has_virtual_type = false;
#if defined(__clang__)
  typedef LibraryBases<T> Bases;
#else
  typedef Types<__direct_bases(T)...> Bases;
#endif
};
template <class T, bool HasVirtualType, class... B>
struct HeritageFrom<T, Heritage<T*, HasVirtualType, Types<B...>>> {
  static constexpr bool declared = true, has_virtual_type = HasVirtualType;
  typedef Types<Plain<B>...> Bases;
};

struct NoHeritage {
  static constexpr bool declared = false, has_virtual_type = false;
  typedef Types<> Bases;
};

// Specialise it to describe a class from outside.
template <class T, bool = __is_class(T) && decltype(is_complete<T>(Rank<1>()))::value>
struct HeritageOf : HeritageFrom<T, decltype(Access::heritage<T>(Rank<1>()))> {};
template <class T> struct HeritageOf<T, false> : NoHeritage {};

template <class T> using BasesOf = typename HeritageOf<T>::Bases;

template <class T, class Declared = decltype(Access::members<T>(Rank<1>()))> struct MembersOf {
  static constexpr bool declared = false, aggregate = false;
  typedef Types<> All;
};
template <class T, bool IsAggregate, class... M> struct MembersOf<T, Members<T*, IsAggregate, M...>> {
  static constexpr bool declared = true, aggregate = IsAggregate;
  typedef Types<M...> All;
};

template <class Derived, class B> auto casts_down(Rank<1>) -> decltype((void)(Derived*)some<B*>(), Yes());
template <class Derived, class B> No casts_down(Rank<0>);
template <class Derived, class B> auto casts_up(Rank<1>) -> decltype((void)(B*)some<Derived*>(), Yes());
template <class Derived, class B> No casts_up(Rank<0>);
template <class Derived, class B> auto converts(Rank<1>) -> decltype((void)static_cast<B*>(some<Derived*>()), Yes());
template <class Derived, class B> No converts(Rank<0>);

// A direct base that is also an indirect one cannot be named.
template <class Derived, class B> struct IsReachable : decltype(casts_up<Derived, B>(Rank<1>())) {};
template <class Derived, class B> struct IsPublic : decltype(converts<Derived, B>(Rank<1>())) {};
template <class Derived, class B>
struct IsVirtual : Bool<IsReachable<Derived, B>::value && !decltype(casts_down<Derived, B>(Rank<1>()))::value> {};

template <class Derived, class B> B* base_of(void* object, Yes) { return (B*)static_cast<Derived*>(object); }
template <class Derived, class B> B* base_of(void*, No) { return nullptr; }
template <class Derived, class B> void* to_base(void* object) {
  return base_of<Derived, B>(object, Bool<IsReachable<Derived, B>::value>());
}

template <class T, class = BasesOf<T>> struct HasVirtualBases;
template <class T, class... B>
struct HasVirtualBases<T, Types<B...>> : Any<(IsVirtual<T, B>::value || HasVirtualBases<B>::value)...> {};

template <class T> struct Destroy {
  static void at(void* object) { at(object, Bool<NeedsCleanup<T>::value>()); }
  static void at(void* object, Yes) { Access::destroy(*static_cast<T*>(object), Rank<1>()); }
  static void at(void*, No) {}
};
template <class T, size_t N> struct Destroy<T[N]> {
  static void at(void* object) {
    for (size_t i = N; i-- > 0;) Destroy<T>::at(static_cast<T*>(object) + i);
  }
};

}  // namespace dethrow

#endif
