// The list of objects that have registered themselves, and how a throw merges it with the cleanup stack.
#ifndef DETHROW_OBJECTS_HPP
#define DETHROW_OBJECTS_HPP
#pragma GCC system_header

#include "../core/cleanup.hpp"
#include "stack.hpp"
#include "../core/storage.hpp"

// Without a heap, this many can be registered at once. Each class of an object counts, and each member.
#ifndef DETHROW_OBJECTS
#define DETHROW_OBJECTS (DETHROW_HOSTED ? 256 : 12)
#endif

namespace dethrow {

// An entry as it once was. It may have ended since, and another may have its address.
struct Sighting {
  const Entry* entry;
  const void* object;

  static Sighting of(const Entry* seen) { return {seen, seen ? seen->object : nullptr}; }
  bool is(const Entry* other) const { return other == entry && (!other || other->object == object); }
};

// One class's view of an object.
struct Registrant {
  void* address;
  size_t extent;             // Of what `destroy` destroys, virtual bases aside.
  const void* virtual_base;  // The first that is not empty, or null.
  const void* key;           // The part whose destructor ends the registration. If null, any part within the extent.
  void (*destroy)(void*);

  bool holds(const void* part) const { return contains(address, extent, part); }
};

struct Object : dethrow_object, Registrant {
  unsigned number;
  Sighting newest;     // The newest entry that is older than the object. A returned object outlives it...
  Sighting enclosing;  // ...but hardly this one, which is of the function that it is returned to.
  unsigned char taken;

  Object* next() const { return static_cast<Object*>(older); }
};

#ifdef DETHROW_NO_HEAP
inline Object* new_object() {
  static Object table[DETHROW_OBJECTS];
  for (Object& object : table) {
#if __GCC_ATOMIC_CHAR_LOCK_FREE == 2
    if (!__atomic_exchange_n(&object.taken, 1, __ATOMIC_ACQUIRE)) return &object;
#else
    if (!object.taken && (object.taken = 1)) return &object;
#endif
  }
  return nullptr;
}
inline void delete_object(Object* object) { __atomic_store_n(&object->taken, 0, __ATOMIC_RELEASE); }
#else
inline Object* new_object() { return static_cast<Object*>(DETHROW_ALLOCATE(sizeof(Object))); }
inline void delete_object(Object* object) { DETHROW_FREE(object); }
#endif

inline Object* newest_object() { return static_cast<Object*>(DETHROW_CONTEXT()->objects); }

enum Reach { first_match, every_match };

template <class Test> void forget_objects(Reach reach, Test matches) {
  for (dethrow_object** link = &DETHROW_CONTEXT()->objects; Object* object = static_cast<Object*>(*link);) {
    if (!matches(*object)) {
      link = &object->older;
      continue;
    }
    *link = object->older;
    delete_object(object);
    if (reach == first_match) return;
  }
}

inline void forget_objects_in(const void* memory, size_t size) {
  forget_objects(every_match, [=](const Object& object) { return contains(memory, size, object.address); });
}

// Makes `frame` stand for a try block just above `limit`, so that unwinding to it takes the objects below.
inline void note_objects_below(uintptr_t limit, dethrow_frame* frame) {
  frame->is_noted = 1;
  frame->stack_end = reinterpret_cast<void*>(limit);
  frame->registrations = DETHROW_CONTEXT()->registrations;
  for (const Object* object = newest_object(); object; object = object->next())
    if (is_between_here_and(frame->stack_end, reinterpret_cast<void*>(stack_position(object->address))))
      frame->registrations = object->number;
}

// One throw's pass over the objects that are newer than its target, and over the entries among them.
struct ObjectUnwinder {
  Context* context;
  Unwinding* unwinding;

  static void unwind(Context* context, Unwinding* unwinding) {
    const dethrow_frame& target = *unwinding->target;
    if (!target.is_noted) return;
    const ObjectUnwinder self = {context, unwinding};
    while (Object* object = newest_object()) {
      if (static_cast<int>(object->number - target.registrations) < 0) return;
      if (self.has_owner(*object)) self.take_newest();
      else if (self.entry_goes_first(*object)) self.run_entry();
      else self.destroy_newest();
    }
  }

  Registrant take_newest() const {
    Object* const newest = newest_object();
    const Registrant copy = *newest;
    context->objects = newest->older;
    delete_object(newest);
    return copy;
  }

  void destroy_newest() const {
    const Registrant object = take_newest();
    forget_objects_in(object.address, object.extent);
    object.destroy(object.address);
  }

  void run_entry() const {
    Entry* entry = context->cleanups;
    context->cleanups = entry->older;
    entry->action->run(entry, unwinding);
  }

  // Will something else destroy it: translated code, an object that it was built into, or a function that goes on?
  bool has_owner(const Object& object) const {
    for (const Object* whole = object.next(); whole; whole = whole->next())
      if (whole->extent > object.extent && whole->holds(object.address)) return true;
    bool being_allocated = false;
    for (const Entry* entry = context->cleanups; entry; entry = entry->older) {
      const Action& action = *entry->action;
      if (!contains(entry->object, action.size, object.address)) continue;
      if (action.kind == DETHROW_KIND_ALLOCATION) being_allocated = true;
      else if (action.kind != DETHROW_KIND_PARTS && !being_allocated) return true;
    }
    return !being_allocated && !is_unwound_by(*unwinding->target, object.address);
  }

  // Running an entry early can at worst change the order, since a destructor ends its object's registration.
  // Running one late could destroy the object again.
  bool entry_goes_first(const Object& object) const {
    const Entry* const top = context->cleanups;
    if (top == unwinding->target->cleanups) return false;
    if (top->action->kind == DETHROW_KIND_ALLOCATION && contains(top->object, top->action->size, object.address))
      return false;
    if (will_destroy(*top, object.address)) return true;
    if (object.newest.is(top)) return false;
    if (!object.enclosing.is(top)) return true;
    for (const Entry* entry = top->older; entry; entry = entry->older)
      if (object.newest.is(entry)) return true;
    return false;
  }

  // Is this a finished part of what the entry is building?
  bool will_destroy(const Entry& entry, const void* part) const {
    const size_t extent = entry.action->extent;
    if (!entry.object || !contains(entry.object, extent == unbounded ? ~size_t() / 2 : extent, part)) return false;
    if (unwinding->waiting == &entry && unwinding->unfinished >= entry.object) return part < unwinding->unfinished;
    return entry.action->kind != DETHROW_KIND_OWNER && entry.action->kind != DETHROW_KIND_REMAINS;
  }
};

// Is the object in the memory of an unfinished new-expression?
inline bool is_being_allocated(const Context& context, const void* address) {
  for (const Entry* entry = context.cleanups; entry != context.frames->cleanups; entry = entry->older)
    if (entry->action->kind == DETHROW_KIND_ALLOCATION) return contains(entry->object, entry->action->size, address);
  return false;
}

inline const Entry* enclosing_entry(const Context& context, const void* address) {
  const Entry* entry = context.cleanups;
  while (entry != context.frames->cleanups && stack_position(entry) < stack_position(address)) entry = entry->older;
  return entry;
}

// False if no throw can be responsible for the object: it is static or on the heap, or outside every try block.
__attribute__((noinline)) inline bool register_object(const Registrant& registrant) {
  const void* const address = registrant.address;
#if DETHROW_ELF_MODULES
  static const dethrow_objects functions = {&ObjectUnwinder::unwind, &forget_objects_in, &note_objects_below};
#else
  static const dethrow_objects functions = {&ObjectUnwinder::unwind, &forget_objects_in};
#endif
  Context& context = *DETHROW_CONTEXT();
  if (!context.frames) return false;
  note_frames(context);
  const bool on_stack = is_on_stack(context, address);
  if (!on_stack && !is_being_allocated(context, address)) return false;
  Object* object = new_object();
  if (!object) fatal("dethrow: no room to register an object; raise DETHROW_OBJECTS\n");
  object->older = context.objects;
  object->functions = &functions;
  static_cast<Registrant&>(*object) = registrant;
  object->number = context.registrations++;
  object->newest = Sighting::of(context.cleanups);
  object->enclosing = on_stack ? Sighting::of(enclosing_entry(context, address)) : object->newest;
  context.objects = object;
  return true;
}

}  // namespace dethrow

#endif
