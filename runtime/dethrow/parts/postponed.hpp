// A destructor's function-try-block. The compiler destroys the parts after the body, outside any block that we can
// write, so the class gains a last part that ends what the body began.
#ifndef DETHROW_FUNCTION_TRYD_HPP
#define DETHROW_FUNCTION_TRYD_HPP
#pragma GCC system_header

#include "arrays.hpp"
#include "construction.hpp"
#include "../core/handlers.hpp"

namespace dethrow {

// If a handler may return, the destructor returns at once, and its last part runs the handlers.
// This waits on the cleanup stack. No part's destructor can throw meanwhile, so it is never run from there.
template <class Class> struct Postponed : Entry {
  Exception* exception;
  void (*handle)(Postponed*);

  static void run(Entry*, Unwinding*) {}
  static const Action& waits() { return ActionFor<Postponed, sizeof(Class), DETHROW_KIND_OWNER>::value; }

  template <class Handlers> struct With;
};

template <class Class> template <class Handlers> struct Postponed<Class>::With : Postponed<Class> {
  Handlers handlers;

  explicit With(const Handlers& function) : handlers(function) { this->handle = &call; }
  static void call(Postponed* record) {
    Handlers copy = static_cast<With*>(record)->handlers;
    Exception* const exception = record->exception;
    deallocate(record);
    copy(exception);
  }
};

template <class Class> struct Postponing {
  Class* object;

  // Within a handler, whose own entry is the newest and ends first.
  template <class Handlers> void operator=(const Handlers& handlers) const {
    typedef typename Postponed<Class>::template With<Handlers> Record;
    Record* record = ::new (At{allocate_one_of_many(sizeof(Record))}) Record(handlers);
    record->exception = take_for_rethrow(current_exception());
    ++uncaught_count(DETHROW_CONTEXT());
    Entry* handler = DETHROW_CONTEXT()->cleanups;
    static_cast<Entry&>(*record) = Entry{handler->older, &Record::waits(), object};
    handler->older = record;
  }
};

template <class Class> Postponing<Class> postponing(Class* object) noexcept { return {object}; }

// If a part's destructor may throw, this frame outlasts the body, in memory from alloca. No handler returns, so they
// need no jump.
template <class Class> struct PartsFrame : dethrow_frame {
  const volatile void* object;
  void (*handle)(void* closure);
  void* closure[1];  // They can capture nothing but `this`.

  struct Opener {
    PartsFrame* frame;

    template <class Handlers> DETHROW_INLINE void operator=(const Handlers& function) const {
      static_assert(sizeof function <= sizeof frame->closure, "a destructor's handlers can name no variable");
      ::new (At{frame->closure}) Handlers(function);
      frame->handle = [](void* stored) { (*static_cast<Handlers*>(stored))(); };
      enter_frame(*frame, &table);
    }
  };

  DETHROW_INLINE static Opener open(void* room, const volatile void* self) noexcept {
    PartsFrame* frame = ::new (At{room}) PartsFrame;
    frame->object = self;
    return {frame};
  }

  static void close(const void* last_part) {
    dethrow_frame* top = DETHROW_CONTEXT()->frames;
    const bool is_ours = top && top->handlers == &table;
    if (is_ours && contains(erase(static_cast<PartsFrame*>(top)->object), sizeof(Class), last_part)) leave_frame(*top);
  }

  static void land(dethrow_frame* frame) {
    PartsFrame& self = *static_cast<PartsFrame*>(frame);
    Slot gone;
    gone.arm(ActionFor<Handled, 0, DETHROW_KIND_OWNER>::value, self.object);
    Caught room;
    CatchScope caught(self, room);
    self.handle(self.closure);
    rethrow();
  }

  DETHROW_MODULE_DATA static const dethrow_handlers table;
};
template <class Class>
const dethrow_handlers PartsFrame<Class>::table = {&HandlerTable<Handler<NoHandlers, void(...)>>::select, &land};

template <class Class> struct LastPart {
  LastPart() = default;
  LastPart(const LastPart&) = default;
  LastPart& operator=(const LastPart&) = default;
  DETHROW_COMPARES_EQUAL(LastPart)

  ~LastPart() {
    PartsFrame<Class>::close(this);
    Entry* top = DETHROW_CONTEXT()->cleanups;
    if (!top || top->action != &Postponed<Class>::waits() || !contains(top->object, sizeof(Class), this)) return;
    pop(*top);
    --uncaught_count(DETHROW_CONTEXT());
    static_cast<Postponed<Class>*>(top)->handle(static_cast<Postponed<Class>*>(top));
  }
};

}  // namespace dethrow

#endif
