// Objects that are whole while their declaration or expression is not.
#ifndef DETHROW_FINISHED_HPP
#define DETHROW_FINISHED_HPP
#pragma GCC system_header

#include "value.hpp"

namespace dethrow {

// The elements of an array after the last that is written. They run no code between them, so the one that throws
// reports its address. A count of zero stands for the rest of a new-expression's memory.
struct Fillers : Slot {
  size_t count;
  const Action* of_element = nullptr;

  explicit Fillers(size_t length) noexcept : count(length) {}

  static void follow(void* fillers, Entry& last) {
    Fillers& self = *static_cast<Fillers*>(fillers);
    self.of_element = last.action;
    self.arm(ActionFor<Fillers, 0, DETHROW_KIND_VALUE>::value, last.object);
  }

  DETHROW_SMALL static void run(Entry* entry, Unwinding* unwinding) {
    const Fillers& self = *static_cast<Fillers*>(entry);
    const size_t size = self.of_element->size;
    char* const last_written = static_cast<char*>(self.object);
    const void* unfinished = unfinished_in(self, self.count ? (self.count + 1) * size : self.room(), unwinding);
    for (size_t index = unfinished ? (static_cast<const char*>(unfinished) - last_written) / size : 0; index > 1;) {
      Entry element = {nullptr, self.of_element, last_written + --index * size};
      element.action->run(&element, unwinding);
    }
  }

  size_t room() const {
    const Entry* allocation = older;
    while (allocation->action->kind != DETHROW_KIND_ALLOCATION) allocation = allocation->older;
    return static_cast<char*>(allocation->object) + extent_of(*allocation) - static_cast<char*>(object);
  }
};

// A variable is whole once the temporary of its initializer is about to be destroyed. If that throws, GCC destroys the
// variable. This is made before the temporary, and `Trigger` after it.
template <class T> struct Completing {
  Slot slot;
  const volatile void* variable;

  template <class Temporary> struct Trigger {
    Completing& owner;
    Temporary&& temporary;
    Temporary&& get() const noexcept { return static_cast<Temporary&&>(temporary); }
    ~Trigger() {
#ifndef __clang__
      owner.slot.arm(Destroys<T, DETHROW_KIND_TEMPORARY>::value, owner.variable);
#endif
    }
  };

  template <class Temporary> Trigger<Temporary> after(Temporary&& temporary) noexcept {
    return {*this, static_cast<Temporary&&>(temporary)};
  }
};

template <class T> Completing<T> completing(T& variable) noexcept { return {{}, ::dethrow::pointer_to(variable)}; }

}  // namespace dethrow

#endif
