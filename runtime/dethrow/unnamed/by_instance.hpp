// An expression in a template that needs an entry only in some instances, which no trait could tell.
#ifndef DETHROW_BY_INSTANCE_HPP
#define DETHROW_BY_INSTANCE_HPP
#pragma GCC system_header

#include "shapes.hpp"
#include "value.hpp"

namespace dethrow {

template <class T> void copy_initialize(T);
template <class Source, class T> auto initializes(Rank<1>) -> decltype(copy_initialize<T>(some<Source>()), Yes());
template <class Source, class T> No initializes(Rank<0>);

template <class... Actions> struct Acting;

// It stands for the argument until the call asks for the parameter's type. No other type can take it.
template <class Source, class... Targets> struct Converting {
  Source&& source;
  Slot& slot;

  DETHROW_INLINE constexpr Converting(Source&& argument, Slot& spare) noexcept
      : source(static_cast<Source&&>(argument)), slot(spare) {}

  template <class T, class = typename EnableIf<Any<HasShape<Targets, T>::value...>::value>::type,
            class = typename EnableIf<decltype(initializes<Source, T>(Rank<1>()))::value>::type>
  DETHROW_INLINE DETHROW_CONSTEXPR20 operator T() && {
    Plain<T> result = (Window<Plain<T>>(dethrow::pointer_to(result)), static_cast<Source&&>(source));
    if (NeedsCleanup<T>::value) slot.arm(Destroys<T, DETHROW_KIND_VALUE>::value, dethrow::pointer_to(result));
    return result;
  }

 protected:
  // Before C++17 it takes this to return one.
  template <class...> friend struct Acting;
  Converting(Converting&&) = default;
};

// In a pack, arguments of one type look alike, although the call may convert only some of them.
template <class Source, class... Targets> struct MaybeConverting : Converting<Source, Targets...> {
  using Converting<Source, Targets...>::Converting;
  DETHROW_INLINE DETHROW_CONSTEXPR14 operator Source&&() && noexcept { return static_cast<Source&&>(this->source); }

 private:
  template <class...> friend struct Acting;
  MaybeConverting(MaybeConverting&&) = default;
};

// The left side of an overloaded ->, which returns a proxy.
template <class Source, class...> struct Pointing {
  typedef decltype(some<Source>().operator->()) Proxy;
  Source&& source;
  Slot& slot;

  DETHROW_INLINE DETHROW_CONSTEXPR20 Proxy operator->() && {
    Plain<Proxy> result = static_cast<Source&&>(source).operator->();
    slot.arm(DestroysTemporary<Proxy>::value, dethrow::pointer_to(result));
    return result;
  }
};

// It stands for a callee, since the arguments of a pack can be told apart by position only where they are taken in.
template <class Callee, class... Actions> struct Forwarding {
  Callee&& callee;

  DETHROW_INLINE static DETHROW_CONSTEXPR20 Slot& named(Slot&& slot) noexcept { return slot; }

  template <class... A>
  DETHROW_INLINE DETHROW_CONSTEXPR20 auto operator()(A&&... arguments) && -> decltype(some<Callee>()(some<A>()...)) {
    return static_cast<Callee&&>(callee)(Actions::apply(static_cast<A&&>(arguments), named(Slot()))...);
  }
};

// What an instance does with the operands that have the shape `Operand`.
namespace shape {

template <class Operand> struct Copy : Is<Operand> {
  template <class S> DETHROW_INLINE static DETHROW_CONSTEXPR20 Plain<S> apply(S&& source, Slot& slot) {
    return ::dethrow::place_copy(static_cast<S&&>(source), static_cast<Slot&&>(slot));
  }
};

template <class Operand> struct Build : Is<Operand> {
  template <class S> DETHROW_INLINE static DETHROW_CONSTEXPR20 Plain<S> apply(S&& source, Slot&) {
    return ::dethrow::build_copy(static_cast<S&&>(source));
  }
};

template <class Operand> struct Pass : Is<Operand> {
  template <class S> DETHROW_INLINE static constexpr S&& apply(S&& source, Slot&) noexcept {
    return static_cast<S&&>(source);
  }
};

template <class Operand, class... Actions> struct Forward : Is<Operand> {
  template <class S> DETHROW_INLINE static constexpr Forwarding<S, Actions...> apply(S&& callee, Slot&) noexcept {
    return {static_cast<S&&>(callee)};
  }
};

template <template <class...> class StandIn, class Operand, class... Targets> struct Replace : Is<Operand> {
  template <class S> DETHROW_INLINE static constexpr StandIn<S, Targets...> apply(S&& source, Slot& slot) {
    return {static_cast<S&&>(source), slot};
  }
};
template <class Operand, class... Targets> using Convert = Replace<Converting, Operand, Targets...>;
template <class Operand, class... Targets> using MaybeConvert = Replace<MaybeConverting, Operand, Targets...>;
template <class Operand> using Arrow = Replace<Pointing, Operand>;

template <class Operand> struct Hold : Is<Operand> {
  template <class S> DETHROW_INLINE static DETHROW_CONSTEXPR20 S&& apply(S&& temporary, Slot& slot) noexcept {
    slot.arm(DestroysTemporary<S>::value, dethrow::pointer_to(temporary));
    return static_cast<S&&>(temporary);
  }
};

template <class Shapes, class... Actions> struct If;

}  // namespace shape

template <class Source, class... Actions> struct ActionOn {};
template <class Source, class First, class... Rest>
struct ActionOn<Source, First, Rest...>
    : Choose<HasShape<typename First::type, Source>::value, Is<First>, ActionOn<Source, Rest...>>::type {};

// Left of a comma. For an argument that no action is for, the comma is the built-in one.
template <class... Actions> struct Acting {
  Slot slot;

  template <class S, class Chosen = typename ActionOn<S&&, Actions...>::type>
  DETHROW_INLINE DETHROW_CONSTEXPR20 auto operator,(S&& source) -> decltype(Chosen::apply(some<S>(), slot)) {
    return Chosen::apply(static_cast<S&&>(source), slot);
  }
};

// In any other instance it is void, which no overloaded comma can take.
template <class Instance, class... Cases> struct ActionsOf : Is<void> {};
template <class Instance, class Shapes, class... Actions, class... Rest>
struct ActionsOf<Instance, shape::If<Shapes, Actions...>, Rest...>
    : Choose<HaveShapes<Shapes, Instance>::value, Is<Acting<Actions...>>, ActionsOf<Instance, Rest...>>::type {};
template <class Instance, class... Cases> using ByInstance = typename ActionsOf<Instance, Cases...>::type;

}  // namespace dethrow

#endif
