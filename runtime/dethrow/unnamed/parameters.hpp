// By-value parameters. The caller owns them, but often cannot know that it has made one, so the callee guards them too.
#ifndef DETHROW_PARAMETERS_HPP
#define DETHROW_PARAMETERS_HPP
#pragma GCC system_header

#include "../parts/parts.hpp"
#include "temporary.hpp"

namespace dethrow {

// Is an older entry responsible for this parameter? It can only be a little way down: the caller's own.
inline bool caller_destroys(Entry* older, const void* parameter, size_t size) {
  int callees = 0;
  for (Entry* entry = older; entry && callees < 3; entry = entry->older) {
    const unsigned char kind = entry->action->kind;
    if (kind == DETHROW_KIND_OWNER) break;
    if (kind == DETHROW_KIND_PARAMETERS) ++callees;
    if (kind != DETHROW_KIND_VALUE || !contains(parameter, size, entry->object)) continue;
    if (entry->action->size == size) return true;
    cancel(*entry);
  }
  return false;
}

template <class... T> struct ParameterList {
  void destroy(Entry*) const {}
  const void* identity() const { return nullptr; }
};

template <class T, class... Rest> struct ParameterList<T, Rest...> : ParameterList<Rest...> {
  const volatile void* address;

  template <class... Others>
  DETHROW_INLINE DETHROW_CONSTEXPR14 ParameterList(Owned<T> first, Others... rest)
      : ParameterList<Rest...>(rest...), address(first.address) {}

  // GCC makes the arguments from the right, Clang from the left.
  void destroy(Entry* older) const {
#ifdef __clang__
    ParameterList<Rest...>::destroy(older);
#endif
    if (NeedsCleanup<T>::value && !caller_destroys(older, erase(address), sizeof(Stored<T>)))
      Destroy<Stored<T>>::at(erase(address));
#ifndef __clang__
    ParameterList<Rest...>::destroy(older);
#endif
  }

  const void* identity() const { return NeedsCleanup<T>::value ? erase(address) : ParameterList<Rest...>::identity(); }
};

template <class... T> struct ParameterGuard : Entry {
  ParameterList<T...> list;

  // `built` is the object under construction when the guard stands in a member initializer.
  DETHROW_INLINE DETHROW_CONSTEXPR20 ParameterGuard(const volatile void* built, Owned<T>... parameters) noexcept
      : list(parameters...) {
    if (!DETHROW_CONSTANT_EVALUATED)
      dethrow::link(*this, ActionFor<ParameterGuard, 0, DETHROW_KIND_PARAMETERS>::value, built);
  }
  ParameterGuard(const ParameterGuard&) = delete;
  DETHROW_INLINE DETHROW_CONSTEXPR20 ~ParameterGuard() {
    if (!DETHROW_CONSTANT_EVALUATED) unlink(*this);
  }

  DETHROW_SMALL static void run(Entry* entry, Unwinding* unwinding) {
    const ParameterGuard& self = *static_cast<ParameterGuard*>(entry);
    if (self.object) {
      if (self.has_older_twin()) return;
      unwind_marked_parts(self.object, unwinding);
    }
    self.list.destroy(DETHROW_CONTEXT()->cleanups);
  }

  // Each argument of an initializer holds the parameters, since any may be evaluated first.
  bool has_older_twin() const {
    for (Entry* other = older; in_initializer(other, object); other = other->older)
      if (other->action == action && static_cast<ParameterGuard*>(other)->list.identity() == list.identity())
        return true;
    return false;
  }
};

struct NoParameterGuard {
  template <class... A> DETHROW_INLINE constexpr NoParameterGuard(const volatile void*, A...) noexcept {}
};

template <class... T>
using ParameterGuardFor =
    typename Choose<Any<NeedsCleanup<T>::value...>::value, ParameterGuard<T...>, NoParameterGuard>::type;

template <class... T>
DETHROW_INLINE constexpr ParameterGuardFor<T...> guard_parameters(const volatile void* built,
                                                                  Owned<T>... parameters) noexcept {
  return {built, parameters...};
}

}  // namespace dethrow

#endif
