// Exception specifications: noexcept as a barrier, and a list of types as a frame.
#ifndef DETHROW_SPECIFICATIONS_HPP
#define DETHROW_SPECIFICATIONS_HPP
#pragma GCC system_header

#include "handlers.hpp"
#include "standard_errors.hpp"

namespace dethrow {

// A listed array or function stands for a pointer.
template <class List, class... T> struct ListOf : Is<List> {};
template <class List, class T, class... Rest>
struct ListOf<List, T, Rest...> : ListOf<Handler<List, void(Reference<T>)>, Rest...> {};

#if DETHROW_HOSTED
namespace system {
TerminateHandler get_unexpected() __asm__("_ZSt14get_unexpectedv");
}
#endif

// What it does not list goes to std::unexpected, which may throw what it does. Anything else that this throws is
// replaced by a std::bad_exception, if that is allowed ([except.unexpected]).
template <class... Allowed> struct Specification : dethrow_frame {
  DETHROW_INLINE Specification() noexcept { enter_frame(*this, &table); }
  ~Specification() { leave_frame(*this); }

  static int select(dethrow_frame* frame, Unwinding* unwinding) {
    return unwinding->exception->type && !ListOf<NoHandlers, Allowed...>::type::select(frame, unwinding);
  }
  static void land(dethrow_frame* frame) {
    Caught room;
    CatchScope caught(*frame, room);
#if DETHROW_HOSTED
    if (system::get_unexpected() != system::terminate) {
      dethrow_frame again;
      enter_frame(again, &after_unexpected);
      system::get_unexpected()();
    }
#endif
    give_up(frame);
  }
  static void replace(dethrow_frame* frame) {
    if (!Any<CatchesBadException<Plain<Allowed>>::value...>::value) give_up(frame);
    Caught room;
    CatchScope caught(*frame, room);
    raise_bad_exception<Specification>();
  }
  static void give_up(dethrow_frame* frame) { terminate_for(frame->arriving->exception); }

  DETHROW_MODULE_DATA static const dethrow_handlers table, after_unexpected;
};
template <class... Allowed> const dethrow_handlers Specification<Allowed...>::table = {&select, &land};
template <class... Allowed> const dethrow_handlers Specification<Allowed...>::after_unexpected = {&select, &replace};

// What enforces one: a barrier if `stops`, and an object of either type in a function's body or in an expression.
template <bool Stops> struct Noexcept {
  static constexpr bool stops = Stops;
  typedef No InBody;
  typedef BarrierIf<Stops> InExpression;
};

template <class... Allowed> struct ThrowsOnly {
  static constexpr bool stops = false;
  typedef Specification<Allowed...> InBody, InExpression;
};

// The specification that a destructor has without writing one. Self is the type of `this`.
template <class Self> using NeverThrows = decltype(Access::never_throws(some<Self>(), Rank<1>()));

}  // namespace dethrow

#endif
