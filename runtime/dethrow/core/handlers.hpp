// Try blocks and their handlers.
#ifndef DETHROW_HANDLERS_HPP
#define DETHROW_HANDLERS_HPP
#pragma GCC system_header

#include "matching.hpp"
#include "../port/coroutine_jump.hpp"
#include "../port/jump.h"

namespace dethrow {

// An exception declaration is read as a parameter list, which adjusts arrays and functions in the same way.
template <class Signature> struct Declared;
template <class T> struct Declared<void(T)> : Is<Plain<T>> {
  static constexpr bool copies_class = __is_class(T) || __is_union(T);
};
template <> struct Declared<void(...)> : Is<Everything> { static constexpr bool copies_class = false; };

// The handlers of one try block are a list of types, to which each adds itself.
struct NoHandlers {
  static constexpr unsigned count = 0;
  DETHROW_INLINE static int select(dethrow_frame*, Unwinding*) { return 0; }
};

template <class Earlier, class Signature> struct Handler {
  static constexpr unsigned count = Earlier::count + 1;
  typedef Matching<typename Declared<Signature>::type> Match;
  static constexpr bool copies_class = Declared<Signature>::copies_class;

  const dethrow_frame& frame;
  DETHROW_INLINE constexpr explicit operator bool() const { return frame.selected == count; }

  DETHROW_INLINE static int select(dethrow_frame* frame, Unwinding* unwinding) {
    if (Earlier::select(frame, unwinding)) return 1;
    frame->selected = count;
    return Match::test(unwinding->exception, unwinding->adjusted);
  }
};

DETHROW_INLINE void enter_frame(dethrow_frame& frame, const dethrow_handlers* handlers) {
  DETHROW_MEET_UNWINDER();
  dethrow_enter_frame(&frame, handlers);
}

DETHROW_INLINE void leave_frame(dethrow_frame& frame) { DETHROW_CONTEXT()->frames = frame.older; }

template <class Tag, class Jumping> struct TryFrame;

// The kind of jump is in its name, and so in every symbol that depends on it.
inline namespace DETHROW_JUMP_KIND {
struct JumpingFrame : CatchingFrame {
  template <class Tag> using Try = TryFrame<Tag, JumpingFrame>;
  static constexpr bool is_hidden = false, is_needed = true, buffer_has_stack_end = DETHROW_BUFFER_HAS_STACK_END;

#if DETHROW_BUFFER_HAS_STACK_END
  char rest_of_buffer[sizeof(dethrow_jump_buffer) - sizeof stack_end];
  DETHROW_INLINE dethrow_jump_buffer& buffer() { return *static_cast<dethrow_jump_buffer*>(erase(&stack_end)); }
#else
  dethrow_jump_buffer whole_buffer;
  DETHROW_INLINE dethrow_jump_buffer& buffer() { return whole_buffer; }
#endif

  DETHROW_NORETURN __attribute__((noinline)) static void land(dethrow_frame* frame) {
    JumpingFrame& self = *static_cast<JumpingFrame*>(frame);
    self.begin_handler();
    DETHROW_LONGJMP(self.buffer());
  }
};
}  // namespace DETHROW_JUMP_KIND

#if DETHROW_HIDES_COROUTINE_JUMP
struct CoroutineFrame : CatchingFrame {
  template <class Tag> using Try = TryFrame<Tag, CoroutineFrame>;
  static constexpr bool is_hidden = true, is_needed = true, buffer_has_stack_end = false;
  HiddenJumpBuffer whole_buffer;
  DETHROW_INLINE HiddenJumpBuffer& buffer() { return whole_buffer; }

  DETHROW_NORETURN static void land(dethrow_frame* frame) {
    CoroutineFrame& self = *static_cast<CoroutineFrame*>(frame);
    self.begin_handler();
    hidden_longjmp(self.buffer(), 1);
  }
};
#else
typedef JumpingFrame CoroutineFrame;
#endif

// The handlers are written after the block, but its frame needs them first. So the frame calls a friend, which is
// declared here and defined when the list is complete. Tag is a local class that stands for one try block.
template <class Tag, class Jumping> struct TryFrame : Jumping {
  typedef Jumping Base;
  friend const dethrow_handlers* handlers_of(TryFrame*);

  DETHROW_INLINE DETHROW_CONSTEXPR20 TryFrame() noexcept {
    if (!DETHROW_CONSTANT_EVALUATED) enter();
  }
  DETHROW_INLINE DETHROW_CONSTEXPR20 ~TryFrame() {
    if (!DETHROW_CONSTANT_EVALUATED) leave_frame(*this);
  }
  DETHROW_INLINE void enter() noexcept {
    DETHROW_MEET_UNWINDER();
    if (!Jumping::buffer_has_stack_end) this->stack_end = DETHROW_STACK_END();
    dethrow_push_frame(this, handlers_of(this));
  }
};

// For a try block from which nothing can be thrown. Its handlers are compiled, and never run.
struct NoFrame : CatchingFrame {
  template <class Tag> using Try = NoFrame;
  static constexpr bool is_hidden = false, is_needed = false;
  dethrow_jump_buffer whole_buffer;
  DETHROW_INLINE dethrow_jump_buffer& buffer() { return whole_buffer; }
};

template <bool CannotThrow> using FrameUnless = typename Choose<CannotThrow, NoFrame, JumpingFrame>::type;

template <class List, class Jumping = JumpingFrame> struct HandlerTable {
  static int select(dethrow_frame* frame, Unwinding* unwinding) { return List::select(frame, unwinding); }
  DETHROW_MODULE_DATA static const dethrow_handlers value;  // See ActionFor.
};
template <class List, class Jumping>
const dethrow_handlers HandlerTable<List, Jumping>::value = {&select, &Jumping::land};

template <class Frame, class List> struct EndTry {
  friend const dethrow_handlers* handlers_of(Frame*) { return &HandlerTable<List, typename Frame::Base>::value; }
  DETHROW_INLINE static void define() { (void)handlers_of(static_cast<Frame*>(nullptr)); }
};

template <class List> struct EndTry<NoFrame, List> {
  DETHROW_INLINE static void define() {}
};

struct CatchScope {
  Entry& caught;

  // For a handler that the landing has begun.
  DETHROW_INLINE DETHROW_CONSTEXPR20 explicit CatchScope(CatchingFrame& frame) noexcept : caught(frame.caught()) {
    if (!DETHROW_CONSTANT_EVALUATED) mark_start();
  }
  // For one that the throw calls, with no jump.
  DETHROW_INLINE CatchScope(const dethrow_frame& frame, Caught& room) noexcept : caught(room) {
    DETHROW_MEET_UNWINDER();
    room.begin(frame.arriving->exception);
  }
  DETHROW_INLINE DETHROW_CONSTEXPR20 ~CatchScope() {
    if (!DETHROW_CONSTANT_EVALUATED) Caught::end(caught);
  }

  DETHROW_COLD static void turn_cold() { __asm__ volatile(""); }
  DETHROW_INLINE void mark_start() const {
    DETHROW_MEET_UNWINDER();
#if DETHROW_LIBRARY_THROWS && DETHROW_FOR_SPEED && !defined(__clang__)
    // GCC may move the cold half of a function away, with unwind tables of its own, unless the build has our flags.
    // What follows a cold call is in that half, so this branch, which is never taken, names our personality there.
    if (!caught.action) {
      turn_cold();
      DETHROW_MEET_UNWINDER();
      __builtin_trap();
    }
#else
    __asm__ volatile("nop");  // For a debugger to stop at.
#endif
  }
};

// The exception is not yet caught while a handler's parameter is copied from it, and that copy must not throw.
struct CopyingParameter : Barrier {
  DETHROW_INLINE CopyingParameter() noexcept { ++uncaught_count(DETHROW_CONTEXT()); }
  ~CopyingParameter() { --uncaught_count(DETHROW_CONTEXT()); }
};

template <class List, class Copying = typename Choose<List::copies_class, CopyingParameter, No>::type>
DETHROW_INLINE auto caught_value(dethrow_frame& frame, Copying&& = Copying())
    -> decltype(List::Match::value(frame)) {
  return List::Match::value(frame);
}

// The handlers of a constructor never resume, so they need no jump: the unwinder calls them, and they throw on.
template <class Function> struct CallingFrame : dethrow_frame {
  Function function;

  DETHROW_INLINE CallingFrame(Function handlers, int (*select)(dethrow_frame*, Unwinding*))
      : function(handlers), table{select, &land} {
    enter_frame(*this, &table);
  }
  CallingFrame(const CallingFrame&) = delete;
  ~CallingFrame() { leave_frame(*this); }

 private:
  const dethrow_handlers table;

  static void land(dethrow_frame* frame) {
    Caught room;
    CatchScope caught(*frame, room);
    static_cast<CallingFrame*>(frame)->function();
    rethrow();
  }
};

// The first parameter of the constructor that does the work of one with a function-try-block.
struct Attempt {
  template <class Function> Attempt(const CallingFrame<Function>&) noexcept {}
};

template <class Function> DETHROW_INLINE CallingFrame<Function> attempt(Function handlers) {
  return {handlers, &HandlerTable<Handler<NoHandlers, void(...)>>::select};
}

}  // namespace dethrow

// The frames of try blocks. DETHROW_COROUTINE hides it with a declaration of its own.
typedef dethrow::JumpingFrame dethrow_jumping;

#endif
