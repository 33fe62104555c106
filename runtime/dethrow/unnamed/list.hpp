// The array behind a temporary std::initializer_list, whole or partly built.
#ifndef DETHROW_LIST_HPP
#define DETHROW_LIST_HPP
#pragma GCC system_header

#include "temporary.hpp"

namespace dethrow {

// A member initializer links its entries, for the parameters and the earlier members, within the first item of its
// list. That of an aggregate is a value of no size, and no finished object holds it.
inline Entry* initializer_entry_above(const Entry* list) {
  Entry* const top = DETHROW_CONTEXT()->cleanups;
  for (Entry* entry = top; entry != list; entry = entry->older) {
    const unsigned kind = entry->action->kind;
    if (kind == DETHROW_KIND_PARTS || kind == DETHROW_KIND_PARAMETERS) return entry;
    if (kind != DETHROW_KIND_VALUE || entry->action->size != 0) continue;
    const Entry* owner = top;
    while (owner != entry && !contains(owner->object, owner->action->size, entry->object)) owner = owner->older;
    if (owner == entry) return entry;
  }
  return nullptr;
}

template <class T> struct FirstItem : Nothing {};
template <class T> struct ExtentOf<FirstItem<T>> : Extent<sizeof(T)> {};

template <class T> struct ListEntry : Entry {
  size_t built = 0;

  // Until it has an element, a search among the expression's entries passes over it.
  typedef ActionFor<ListEntry, 0, DETHROW_KIND_LIST> Unfinished;
  typedef ActionFor<FirstItem<T>, 0, DETHROW_KIND_TEMPORARY> Empty;
  ListEntry() { dethrow::link(*this, Empty::value, nullptr); }

  static ListEntry& unfinished() {
    Entry* entry = DETHROW_CONTEXT()->cleanups;
    while (entry->action->kind != DETHROW_KIND_LIST && entry->action != &Empty::value) entry = entry->older;
    return static_cast<ListEntry&>(*entry);
  }

  void take_first() {
    action = &Unfinished::value;
    Entry* lowest = this;
    while (Entry* outer = initializer_entry_above(this)) {
      unlink(*outer);
      outer->older = lowest->older;
      lowest = lowest->older = outer;
    }
  }

  DETHROW_SMALL static void run(Entry* entry, Unwinding*) {
    const size_t count = static_cast<ListEntry*>(entry)->built;
    cancel_values_in(entry->older, entry->object, count * sizeof(T));
    for (size_t i = count; i-- > 0;) Destroy<T>::at(static_cast<T*>(entry->object) + i);
  }

  // Once all are built, the elements are destroyed before the temporaries that they were made from.
  void move_to_top(const Action& what) {
    unlink(*this);
    link(*this, what, object);
  }
};

// Before [[no_unique_address]], GCC gives no size to a class whose one member has none. It then lies after the value.
#if defined(__clang__) || __GNUC__ >= 9
#define DETHROW_WITHOUT_SIZE static constexpr size_t place = 0;
#else
#define DETHROW_WITHOUT_SIZE static constexpr size_t place = sizeof(T); char none[0];
#endif

// It has the layout of a T. The other members take no room, and are built before and after it.
template <class T> struct Item {
  struct Start {
    DETHROW_WITHOUT_SIZE
    DETHROW_INLINE Start() {
      anchor(this);
      ListEntry<T>& list = ListEntry<T>::unfinished();
      if (list.built == 0) list.object = reinterpret_cast<char*>(this) - place;
    }
  };
  struct Count {
    DETHROW_WITHOUT_SIZE
    Count() {
      char* const item = reinterpret_cast<char*>(this) - place;
      ListEntry<T>& list = ListEntry<T>::unfinished();
      cancel_values_in(DETHROW_CONTEXT()->cleanups, item, sizeof(T));
      if (list.built++ == 0) list.take_first();
    }
  };
  DETHROW_NO_ADDRESS Start start;
  T value;
  DETHROW_NO_ADDRESS Count count;
};
#undef DETHROW_WITHOUT_SIZE

// Made after the array, so it ends before the elements' destructors start.
template <class List> struct FinishedList {
  typedef typename List::value_type T;
  ListEntry<T>& entry;
  List list;

  template <class Items> FinishedList(Items items) : entry(ListEntry<T>::unfinished()) {
    static_assert(sizeof(Item<T>) == sizeof(T), "an item must have the layout of its value");
    __builtin_memcpy(static_cast<void*>(&list), &items, sizeof list);
    entry.move_to_top(ActionFor<ListEntry<T>, 0, DETHROW_KIND_TEMPORARY>::value);
  }
  ~FinishedList() { dethrow::unlink(entry); }
  List get() const { return list; }
};

// The array behind a list that a variable keeps, if its first element is landed: only so can it have an anchor.
template <class List, size_t Length> struct AnchoredList {
  typedef typename List::value_type T;
  static constexpr size_t size = (Length * sizeof(T) + alignof(List) - 1) & -alignof(List);

  struct View {
    List list;
    View() noexcept {
      const struct { const void* first; size_t length; } both = {reinterpret_cast<char*>(this) - size, Length};
      static_assert(sizeof both == sizeof list, "an initializer list must be an address and a length");
      __builtin_memcpy(static_cast<void*>(&list), &both, sizeof list);
    }
  };
  Anchor start;
  const T elements[Length];
  View view;
};

}  // namespace dethrow

#endif
