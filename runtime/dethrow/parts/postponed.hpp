// A destructor's function-try-block whose handler may return. The parts must be gone before the handler starts, and
// the compiler destroys them when the destructor returns. So it returns at once, and its last part runs the handlers.
#ifndef DETHROW_FUNCTION_TRYD_HPP
#define DETHROW_FUNCTION_TRYD_HPP
#pragma GCC system_header

#include "arrays.hpp"
#include "../core/exception.hpp"

namespace dethrow {

// It waits on the cleanup stack. No part's destructor can throw meanwhile, so it is never run from there.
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

template <class Class> struct LastPart {
  LastPart() = default;
  LastPart(const LastPart&) = default;
  LastPart& operator=(const LastPart&) = default;
  DETHROW_COMPARES_EQUAL(LastPart)

  ~LastPart() {
    Entry* top = DETHROW_CONTEXT()->cleanups;
    if (!top || top->action != &Postponed<Class>::waits() || !contains(top->object, sizeof(Class), this)) return;
    pop(*top);
    --uncaught_count(DETHROW_CONTEXT());
    static_cast<Postponed<Class>*>(top)->handle(static_cast<Postponed<Class>*>(top));
  }
};

}  // namespace dethrow

#endif
