// A new-expression whose initializer throws gives its memory back. Its own operators are called from a placement
// form, so the initializer stays where it was written.
#ifndef DETHROW_ALLOCATION_HPP
#define DETHROW_ALLOCATION_HPP
#pragma GCC system_header

#include "../core/standard_errors.hpp"
#include "../parts/parts.hpp"
#include "temporary.hpp"

#if __cpp_aligned_new
namespace std {
enum class align_val_t : decltype(sizeof 0);
}
#endif

namespace dethrow {

template <class... A> auto global_new(No, size_t size, A&&... a)
    -> decltype(operator new(dethrow_global<size_t>{size}, static_cast<A&&>(a)...)) {
  return operator new(dethrow_global<size_t>{size}, static_cast<A&&>(a)...);
}
template <class... A> auto global_new(Yes, size_t size, A&&... a)
    -> decltype(operator new[](dethrow_global<size_t>{size}, static_cast<A&&>(a)...)) {
  return operator new[](dethrow_global<size_t>{size}, static_cast<A&&>(a)...);
}
template <class... A>
auto global_delete(No, void* p, A&&... a) -> decltype(operator delete(dethrow_global<void*>{p}, a...)) {
  operator delete(dethrow_global<void*>{p}, a...);
}
template <class... A>
auto global_delete(Yes, void* p, A&&... a) -> decltype(operator delete[](dethrow_global<void*>{p}, a...)) {
  operator delete[](dethrow_global<void*>{p}, a...);
}

#if __cpp_aligned_new
template <class T>
using Alignment = typename EnableIf<(alignof(T) > __STDCPP_DEFAULT_NEW_ALIGNMENT__), std::align_val_t>::type;
#else
template <class T> using Alignment = typename EnableIf<sizeof(T) == 0, int>::type;
#endif

// An argument that only a parameter of its own type accepts.
template <class T> struct Exactly {
  template <class U, class = typename EnableIf<Same<Plain<U>, Plain<Reference<T>>>::value>::type> operator U&() const;
};

// The operators that a new-expression would choose: those of Scope if it has any, and aligned ones if T needs them.
template <class Scope, class T, class Array> struct Operators {
#define DETHROW_CANDIDATE(name, rank, first, ...) \
  template <class S = Scope, class U = T, class... A> \
  static auto name(Rank<rank>, first, A&&... a) -> decltype(__VA_ARGS__) { return __VA_ARGS__; }
#define DETHROW_ALIGNMENT Alignment<U>(alignof(U))

  DETHROW_CANDIDATE(obtain, 3, size_t size,
                    Access::allocate<S>(Array(), size, DETHROW_ALIGNMENT, static_cast<A&&>(a)...))
  DETHROW_CANDIDATE(obtain, 2, size_t size, Access::allocate<S>(Array(), size, static_cast<A&&>(a)...))
  DETHROW_CANDIDATE(obtain, 1, size_t size, global_new(Array(), size, DETHROW_ALIGNMENT, static_cast<A&&>(a)...))
  DETHROW_CANDIDATE(obtain, 0, size_t size, global_new(Array(), size, static_cast<A&&>(a)...))

  DETHROW_CANDIDATE(own, 4, void* p, Access::deallocate<S>(Array(), p, DETHROW_ALIGNMENT))
  DETHROW_CANDIDATE(own, 3, void* p, Access::deallocate<S>(Array(), p, a..., DETHROW_ALIGNMENT))
  DETHROW_CANDIDATE(own, 2, void* p, Access::deallocate<S>(Array(), p))
  DETHROW_CANDIDATE(own, 1, void* p, Access::deallocate<S>(Array(), p, a...))

  // Here the one further argument is the size.
  DETHROW_CANDIDATE(usual, 2, void* p, Identity<typename Choose<true, Operators, S>::type>::own(Rank<4>(), p, a...))
  DETHROW_CANDIDATE(usual, 1, void* p, global_delete(Array(), p, DETHROW_ALIGNMENT))
  static void usual(Rank<0>, void* p, size_t size) {
#if __cpp_sized_deallocation
    if (!Array::value || NeedsCleanup<T>::value) return global_delete(Array(), p, size);
#endif
    global_delete(Array(), p);
  }

  DETHROW_CANDIDATE(placed, 5, void* p, Access::deallocate<S>(Array(), p, DETHROW_ALIGNMENT, a...))
  DETHROW_CANDIDATE(placed, 4, void* p, Access::deallocate<S>(Array(), p, a...))
  // The class's own operators hide the global ones, even if none matches.
  DETHROW_CANDIDATE(placed, 3, void*,
                    void(decltype(Identity<typename Choose<true, Operators, S>::type>::own(Rank<4>(), nullptr,
                                                                                           size_t()))()),
                    No())
  DETHROW_CANDIDATE(placed, 2, void* p, global_delete(Array(), p, DETHROW_ALIGNMENT, a...))
  DETHROW_CANDIDATE(placed, 1, void* p, global_delete(Array(), p, a...))
  template <class... A> static No placed(Rank<0>, void*, A&&...) { return {}; }

#undef DETHROW_ALIGNMENT
#undef DETHROW_CANDIDATE

  // A placement delete must have the parameters of the operator new that was called ([expr.new]). The translator
  // gives the arguments those types, unless they differ among a template's instances.
  template <class... A, class = decltype(obtain(Rank<3>(), size_t(), Exactly<A>()...))>
  static auto may_match(Rank<1>, Types<A...>) -> Same<decltype(placed(Rank<5>(), nullptr, Exactly<A>()...)), void>;
  template <class... A> static Yes may_match(Rank<0>, Types<A...>);

  static void release(void* p, size_t size) { usual(Rank<2>(), p, size); }
  template <class A, class... Rest> static void release(void* p, size_t, A& a, Rest&... rest) {
    if (decltype(may_match(Rank<1>(), Types<A, Rest...>()))::value) placed(Rank<5>(), p, a, rest...);
  }
};

// The placement arguments, which live until the full-expression ends.
template <class... A> struct Placement {
  template <class Use, class... Before> DETHROW_INLINE void* obtain(size_t size, Before&&... before) {
    return Use::obtain(Rank<3>(), size, static_cast<Before&&>(before)...);
  }
  template <class Use, class... Before> void release(void* p, size_t size, Before&... before) {
    Use::release(p, size, before...);
  }
};

template <class A, class... Rest> struct Placement<A, Rest...> : Placement<Rest...> {
  A&& argument;
  Placement(A&& first, Rest&&... rest)
      : Placement<Rest...>(static_cast<Rest&&>(rest)...), argument(static_cast<A&&>(first)) {}
  template <class Use, class... Before> void* obtain(size_t size, Before&&... before) {
    return Placement<Rest...>::template obtain<Use>(size, static_cast<Before&&>(before)..., static_cast<A&&>(argument));
  }
  template <class Use, class... Before> void release(void* p, size_t size, Before&... before) {
    Placement<Rest...>::template release<Use>(p, size, before..., argument);
  }
};

template <class T> constexpr size_t array_cookie() {
#ifdef __ARM_EABI__
  return alignof(T) > 8 ? alignof(T) : 8;
#else
  return alignof(T) > sizeof(size_t) ? alignof(T) : sizeof(size_t);
#endif
}

template <class Scope, class T, class... A> struct Allocation : SizedEntry, Placement<A...> {
  DETHROW_INLINE Allocation(A&&... arguments) : Placement<A...>(static_cast<A&&>(arguments)...) {}

  template <class Array, bool = Partial<T>::value> struct Undo {
    DETHROW_SMALL static void run(Entry* entry, Unwinding* unwinding) {
      Allocation& self = *static_cast<Allocation*>(entry);
      const size_t size = Array::value ? self.size : sizeof(T);
      typedef Stored<typename Choose<Array::value || Partial<T>::value, T, char>::type> Part;
      char* const first = static_cast<char*>(self.object) + (Array::value ? array_cookie<T>() : 0);
      if (const void* unfinished = NeedsCleanup<Part>::value ? unfinished_in(self, size, unwinding) : nullptr)
        destroy_elements_before<Part>(first, unfinished);
      self.template release<Operators<Scope, T, Array>>(self.object, size);
    }
  };

  template <class Array> DETHROW_INLINE void* start(size_t bytes) {
#ifndef __clang__
    // Without exceptions GCC asks for this size where it would throw. It does not check a length that is the size.
    if (Array::value && (sizeof(T) > 1 || NeedsCleanup<T>::value) && DETHROW_UNLIKELY(bytes == ~size_t()))
      raise_bad_array_new_length<T>();
#endif
    void* memory = this->template obtain<Operators<Scope, T, Array>>(bytes);
    if (Array::value || Partial<T>::value) size = bytes;
    // Within the stated size, the parts that register themselves do so until the object is finished.
    constexpr size_t stated = Array::value || Partial<T>::value ? 0 : sizeof(T);
    dethrow::link(*this, ActionFor<Undo<Array>, stated, DETHROW_KIND_ALLOCATION>::value, memory);
    return memory;
  }
};

template <class T> using Element = Plain<typename Innermost<T>::type>;

template <class T, class... A> DETHROW_INLINE Allocation<Element<T>, Element<T>, A...> allocation(A&&... arguments) {
  return {static_cast<A&&>(arguments)...};
}

template <class T, class... A> DETHROW_INLINE Allocation<No, Element<T>, A...> global_allocation(A&&... arguments) {
  return {static_cast<A&&>(arguments)...};
}

// Without exceptions GCC does not compare an array's length with its list. Clang still does.
template <size_t Listed> DETHROW_CONSTEXPR14 __PTRDIFF_TYPE__ at_least(__PTRDIFF_TYPE__ length) {
#ifndef __clang__
  if (length < static_cast<__PTRDIFF_TYPE__>(Listed)) raise_bad_array_new_length<Rank<Listed != 0>>();
#endif
  return length;
}

// Entries newer than the allocation's are for its initializer's temporaries, which stay, and its elements, which go.
__attribute__((noinline)) inline void finish_buried_allocation() {
  Entry* entry = DETHROW_CONTEXT()->cleanups;
  while (entry->action->kind != DETHROW_KIND_ALLOCATION) entry = entry->older;
  unlink(*entry);
  const size_t size = entry->action->size ? entry->action->size : static_cast<SizedEntry*>(entry)->size;
  cancel_values_in(DETHROW_CONTEXT()->cleanups, entry->object, size);
}

template <class T> DETHROW_INLINE T* finish_allocation(T* object) noexcept {
  Entry* top = DETHROW_CONTEXT()->cleanups;
  if (DETHROW_LIKELY(top->action->kind == DETHROW_KIND_ALLOCATION)) pop(*top);
  else finish_buried_allocation();
  if (NeedsCleanup<T>::value) ::dethrow::disown(object, sizeof(T));
  return object;
}

// The placement argument of a new-expression that builds an array or aggregate in memory that it does not own.
template <class T, class Pointer>
DETHROW_CONSTEXPR20 Pointer filling_at(Pointer memory,
                                       typename Choose<Partial<Plain<T>>::value, Slot, NoSlot>::type&& slot = {}) {
  if (!DETHROW_CONSTANT_EVALUATED) dethrow::anchor(memory);  // A landing may be the first to write there.
  slot.arm(ActionFor<Window<Stored<T>, true>, 0, DETHROW_KIND_OWNER>::value, memory);
  return memory;
}

// Its result. The object takes over the values that its braces have made entries for.
template <class Whole, class T> DETHROW_CONSTEXPR20 T* filled(T* object) noexcept {
  if (NeedsCleanup<T>::value && !DETHROW_CONSTANT_EVALUATED)
    dethrow::cancel_values_in(DETHROW_CONTEXT()->cleanups, ::dethrow::erase(object), sizeof(Whole));
  return object;
}

// For a new-expression whose braces have made entries for `count` objects.
template <class T> T* adopt_elements(size_t count, T* object) noexcept {
  dethrow::cancel_values_in(DETHROW_CONTEXT()->cleanups, dethrow::erase(object), count * sizeof(T));
  return object;
}

}  // namespace dethrow

// They are noexcept so that a null result is tested.
template <class Scope, class T, class... A>
DETHROW_INLINE void* operator new(dethrow::size_t size, dethrow::Allocation<Scope, T, A...>&& allocation) noexcept {
  return allocation.template start<dethrow::No>(size);
}

template <class Scope, class T, class... A>
DETHROW_INLINE void* operator new[](dethrow::size_t size, dethrow::Allocation<Scope, T, A...>&& allocation) noexcept {
  return allocation.template start<dethrow::Yes>(size);
}

#endif
