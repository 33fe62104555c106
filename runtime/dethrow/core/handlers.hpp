// Try blocks and their handlers.
#ifndef DETHROW_HANDLERS_HPP
#define DETHROW_HANDLERS_HPP
#pragma GCC system_header

#include "exception.hpp"
#include "../port/jump.h"

namespace dethrow {

struct Everything;

// Out of line, so that the tests of a chain of handlers stay short.
__attribute__((noinline)) inline bool find_base(const Exception* exception, void*& adjusted, const Type* wanted) {
  return exception->type && (adjusted = find_in({exception->type, exception->object}, wanted));
}

// How a handler for an unqualified T matches, and reads the frame's `adjusted`.
template <class T> struct Matching {
  DETHROW_INLINE static bool test(const Exception* exception, void*& adjusted) {
    if (DETHROW_FOR_SIZE || DETHROW_UNLIKELY(exception->type != type_of<T>()))
      return find_base(exception, adjusted, type_of<T>());
    adjusted = exception->object;
    return true;
  }
  static T& value(dethrow_frame& frame) { return *static_cast<T*>(frame.adjusted); }
};

template <> struct Matching<Everything> {
  static bool test(const Exception* exception, void*&) { return exception->type; }
};

template <class T> struct Matching<T*> {
  static bool test(const Exception* exception, void*& adjusted) {
    const Type* thrown = exception->type;
    if (!thrown) return false;
    const bool exact = same_type(thrown, type_of<T*>());
    if (!exact && (is_compiled(thrown) || (thrown->kind != null_kind && thrown->kind != pointer_kind))) return false;
    adjusted = !exact && thrown->kind == null_kind ? nullptr : *static_cast<void**>(exception->object);
    return exact || thrown->kind == null_kind || converts_pointer(thrown, type_of<T*>(), adjusted);
  }
  static T*& value(dethrow_frame& frame) {
    typedef T* __attribute__((may_alias)) Pointer;
    const bool exact = same_type(frame.exception->type, type_of<T*>());
    __asm__ volatile("" : : : "memory");
    return *static_cast<Pointer*>(exact ? frame.exception->object : &frame.adjusted);
  }
};

template <class T, class C> struct Matching<T C::*> {
  static bool test(const Exception* exception, void*& adjusted) {
    static T C::*null = nullptr;
    const Type* thrown = exception->type;
    if (!thrown || is_compiled(thrown)) return false;
    adjusted = thrown->kind == null_kind ? &null : exception->object;
    return thrown->kind == null_kind || converts_by_qualification(thrown, type_of<T C::*>());
  }
  static T C::*&value(dethrow_frame& frame) { return *static_cast<T C::**>(frame.adjusted); }
};

// An exception declaration is read as a parameter list, which adjusts arrays and functions in the same way.
template <class Signature> struct Declared;
template <class T> struct Declared<void(T)> : Is<Plain<T>> {
  static constexpr bool copies_class = __is_class(T) || __is_union(T);
};
template <> struct Declared<void(...)> : Is<Everything> { static constexpr bool copies_class = false; };

// The handlers of one try block are a list of types, to which each adds itself.
struct NoHandlers {
  static constexpr unsigned count = 0;
  DETHROW_INLINE static int select(dethrow_frame*, Exception*) { return 0; }
};

template <class Earlier, class Signature> struct Handler {
  static constexpr unsigned count = Earlier::count + 1;
  typedef Matching<typename Declared<Signature>::type> Match;
  static constexpr bool copies_class = Declared<Signature>::copies_class;

  const dethrow_frame& frame;
  DETHROW_INLINE constexpr explicit operator bool() const { return frame.selected == count; }

  DETHROW_INLINE static int select(dethrow_frame* frame, Exception* exception) {
    if (Earlier::select(frame, exception)) return 1;
    frame->selected = count;
    return Match::test(exception, frame->adjusted);
  }
};

DETHROW_INLINE void enter_frame(dethrow_frame& frame, const dethrow_handlers* handlers) {
  dethrow_enter_frame(&frame, handlers);
}

DETHROW_INLINE void leave_frame(dethrow_frame& frame) { DETHROW_CONTEXT()->frames = frame.older; }

struct JumpingFrame : dethrow_frame {
  dethrow_jump_buffer buffer;

  // Named for the kind of jump, since units that use different kinds can be linked together.
  template <size_t> DETHROW_NORETURN __attribute__((noinline)) static void land(dethrow_frame* frame) {
    DETHROW_LONGJMP(static_cast<JumpingFrame*>(frame)->buffer);
  }
};

// The handlers are written after the block, but its frame needs them first. So the frame calls a friend, which is
// declared here and defined when the list is complete. Tag is a local class that stands for one try block.
template <class Tag> struct TryFrame : JumpingFrame {
  friend const dethrow_handlers* handlers_of(TryFrame*);

  DETHROW_INLINE DETHROW_CONSTEXPR20 TryFrame() noexcept {
    if (!DETHROW_CONSTANT_EVALUATED) enter();
  }
  DETHROW_INLINE DETHROW_CONSTEXPR20 ~TryFrame() {
    if (!DETHROW_CONSTANT_EVALUATED) leave_frame(*this);
  }
  DETHROW_INLINE void enter() noexcept { enter_frame(*this, handlers_of(this)); }
};

template <class List> struct HandlerTable {
  static int select(dethrow_frame* frame, Exception* exception) { return List::select(frame, exception); }
  static const dethrow_handlers value;
};
template <class List>
const dethrow_handlers HandlerTable<List>::value = {&select, &JumpingFrame::land<sizeof(dethrow_jump_buffer)>};

template <class Tag, class List> struct EndTry {
  friend const dethrow_handlers* handlers_of(TryFrame<Tag>*) { return &HandlerTable<List>::value; }
  DETHROW_INLINE static void define() { (void)handlers_of(static_cast<TryFrame<Tag>*>(nullptr)); }
};

struct CatchScope : Caught {
  DETHROW_INLINE DETHROW_CONSTEXPR20 explicit CatchScope(const dethrow_frame& frame) noexcept {
    if (!DETHROW_CONSTANT_EVALUATED) begin(frame.exception);
  }
  DETHROW_INLINE DETHROW_CONSTEXPR20 ~CatchScope() {
    if (!DETHROW_CONSTANT_EVALUATED) end();
  }
  __attribute__((noinline)) void end() {
    pop(*this);
    run(this, nullptr);
  }
};

// The exception is not yet caught while a handler's parameter is copied from it, and that copy must not throw.
struct CopyingParameter : Barrier {
  CopyingParameter() noexcept { ++DETHROW_CONTEXT()->uncaught; }
  ~CopyingParameter() { --DETHROW_CONTEXT()->uncaught; }
};

template <class List, class Copying = typename Choose<List::copies_class, CopyingParameter, No>::type>
DETHROW_INLINE auto caught_value(dethrow_frame& frame, Copying&& = Copying())
    -> decltype(List::Match::value(frame)) {
  return List::Match::value(frame);
}

// The handlers of a constructor never resume, so they need no jump: the unwinder calls them, and they throw on.
template <class Function> struct CallingFrame : dethrow_frame {
  Function function;

  CallingFrame(Function handlers, int (*select)(dethrow_frame*, Exception*))
      : function(handlers), table{select, &land} {
    enter_frame(*this, &table);
  }
  CallingFrame(const CallingFrame&) = delete;
  ~CallingFrame() { leave_frame(*this); }

 private:
  const dethrow_handlers table;

  static void land(dethrow_frame* frame) {
    CatchScope caught(*frame);
    static_cast<CallingFrame*>(frame)->function();
    rethrow();
  }
};

// The first parameter of the constructor that does the work of one with a function-try-block.
struct Attempt {
  template <class Function> Attempt(const CallingFrame<Function>&) noexcept {}
};

template <class Function> CallingFrame<Function> attempt(Function handlers) {
  return {handlers, &HandlerTable<Handler<NoHandlers, void(...)>>::select};
}

template <class List, class... T> struct ListOf : Is<List> {};
template <class List, class T, class... Rest>
struct ListOf<List, T, Rest...> : ListOf<Handler<List, void(T&)>, Rest...> {};

#if DETHROW_HOSTED
namespace system {
TerminateHandler get_unexpected() __asm__("_ZSt14get_unexpectedv");
}
#endif

// A dynamic exception specification: what it does not list goes to std::unexpected, which may throw what it does.
template <class... Allowed> struct Specification : dethrow_frame {
  Specification() { enter_frame(*this, &table); }
  ~Specification() { leave_frame(*this); }

  static int select(dethrow_frame* frame, Exception* exception) {
    return exception->type && !ListOf<NoHandlers, Allowed...>::type::select(frame, exception);
  }
  static void land(dethrow_frame* frame) {
    CatchScope caught(*frame);
    static const dethrow_handlers second = {&select, &give_up};
    dethrow_frame again;
    enter_frame(again, &second);
#if DETHROW_HOSTED
    if (system::get_unexpected() != system::terminate) system::get_unexpected()();
#endif
    terminate_for(frame->exception);
  }
  static void give_up(dethrow_frame* frame) { terminate_for(frame->exception); }

  static const dethrow_handlers table;
};
template <class... Allowed> const dethrow_handlers Specification<Allowed...>::table = {&select, &land};

}  // namespace dethrow

#endif
