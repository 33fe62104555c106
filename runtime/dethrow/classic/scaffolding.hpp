// What a hand-written class declares about itself: that its objects register themselves, and its bases.
#ifndef DETHROW_SCAFFOLDING_HPP
#define DETHROW_SCAFFOLDING_HPP
#pragma GCC system_header

#include "../runtime.hpp"

#ifdef DETHROW_NATIVE
#define DETHROW_DECLARE_CLASS
// It may follow `inline` or `template <...>`, so it has to declare something.
#define DETHROW_DEFINE_CLASS(Class, ...) DETHROW_UNUSED void dethrow_nothing();

#else
#define DETHROW_DECLARE_CLASS                                                                 \
  DETHROW_ACCESS friend struct ::dethrow::Scaffolding;                                        \
  DETHROW_UNUSED static const ::dethrow::Base* dethrow_bases();                               \
  auto dethrow_heritage() noexcept -> ::dethrow::HandWritten<decltype(this)> { return {}; }   \
  virtual DETHROW_TYPE_FUNCTION
#define DETHROW_DEFINE_CLASS(Class, ...)                                                      \
  const ::dethrow::Base* DETHROW_UNWRAP Class::dethrow_bases() {                              \
    return ::dethrow::listed_bases<DETHROW_UNWRAP Class>(::dethrow::Types<__VA_ARGS__>());    \
  }

class tcu__Xsc;

extern "C++" {
#include "objects.hpp"

namespace dethrow {

template <class Self> struct HandWritten {};
template <class Self> struct Automatic {};

struct Scaffolding {
  template <class T> static const Base* bases() { return T::dethrow_bases(); }

  template <class T> static auto automatic(Rank<1>)
      -> Bool<Same<decltype(some<T&>().dethrow_automatic()), Automatic<T*>>::value>;
  template <class T> static No automatic(Rank<0>);
  template <class T> static auto state(T* object) -> decltype((object->dethrow_state)) { return object->dethrow_state; }
  template <class T> static void destroy(void* object) { T::dethrow_destroy(object); }
};

// Types.

template <class T> struct HeritageFrom<T, HandWritten<T*>> : HeritageFrom<T, void> {
  static constexpr bool has_virtual_type = true;
};

template <class T, class... B> const Base* listed_bases(Types<B...>, Types<>) {
  return BaseTable<T, Types<B...>>::get();
}

// A library class counts although the list leaves it out, unless a listed base leads to it.
template <class T, class... B, class Library> const Base* listed_bases(Types<B...>, Types<Library>) {
  constexpr bool reached = Any<__is_base_of(Library, B)...>::value;
  return BaseTable<T, typename Choose<reached, Types<B...>, Types<B..., Library>>::type>::get();
}

template <class T, class... B> const Base* listed_bases(Types<B...> listed) {
  static_assert(!Any<!__is_base_of(B, T)...>::value, "a class that is listed as a base is not one");
  typename Listed<T*, AnyNeedsRegistry<B...>::value>::type();
#ifdef __clang__
  return listed_bases<T>(listed, BasesOf<T>());
#else
  return listed_bases<T>(BasesOf<T>(), Types<>());
#endif
}

#ifdef __clang__
// GCC knows the bases, and so has no need of the list.
template <class T>
struct BaseSource<T, typename EnableIf<Same<decltype(Access::heritage<T>(Rank<1>())), HandWritten<T*>>::value>::type> {
  static constexpr const Base* (*function())() { return &Scaffolding::bases<T>; }
};
#endif

// Objects that register themselves.

// An heir's first member shows where a class's own data end, and its virtual bases begin.
template <class T, bool = __is_final(T)> struct Layout {
  struct Heir : T {
    char dethrow_next;
    ~Heir();
  };
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Winvalid-offsetof"
  static constexpr size_t own_bytes = __builtin_offsetof(Heir, dethrow_next);
#pragma GCC diagnostic pop
};
template <class T> struct Layout<T, true> { static constexpr size_t own_bytes = sizeof(T); };

// The offsets of the virtual bases come before the vtable's first two slots.
inline const char* first_virtual_base(const void* object) {
  const __PTRDIFF_TYPE__* offset = static_cast<const __PTRDIFF_TYPE__*>(vptr_of(object)) - 3;
  while (*offset == 0) --offset;
  return static_cast<const char*>(object) + *offset;
}

// C++ can call only the destructor of a complete object. That destroys the virtual bases, and expects them right
// after the class's own data; so it serves for a base only if they are there, and no other base still needs them.
inline bool is_as_good_as_complete(const Registrant& registrant, size_t padded_extent) {
  if (!contains(registrant.address, padded_extent + 1, registrant.virtual_base)) return false;
  for (const Object* other = newest_object(); other; other = other->next())
    if (other->virtual_base == registrant.virtual_base && !registrant.holds(other->address)) return false;
  return true;
}

template <class T> void finish_base(void* object) { Access::finish(*static_cast<T*>(object), Rank<1>()); }

template <class T> bool register_as(T* object, const void* key, void (*destroy)(void*)) {
  constexpr size_t padded_extent = (Layout<T>::own_bytes + alignof(T) - 1) & -alignof(T);
  Registrant registrant = {object, Layout<T>::own_bytes, nullptr, key, destroy};
  if (padded_extent != 0 && padded_extent != sizeof(T)) {
    registrant.virtual_base = first_virtual_base(object);
    // A base whose destructor cannot be called leaves its parts to their own registrations.
    if (!is_as_good_as_complete(registrant, padded_extent)) registrant.extent = 0, registrant.destroy = &finish_base<T>;
  }
  return register_object(registrant);
}

// The member that FW_DECLARE_AUTO adds. It belongs to one object, so copying and assigning pass it by.
class AutoState {
 public:
  constexpr AutoState() noexcept : phase(not_whole) {}
  constexpr AutoState(const AutoState&) noexcept : phase(not_whole) {}
  AutoState& operator=(const AutoState&) noexcept { return *this; }
  DETHROW_INLINE ~AutoState() {
#ifndef NDEBUG
    if (phase != not_whole)
      DETHROW_PRINT("dethrow: a destructor of an FW_DECLARE_AUTO class lacks FW_START_DESTRUCTOR\n");
#endif
    end();
  }

  template <class T> void begin(T* object) {
    // A delegating constructor finds the object whole already.
    if (phase == not_whole) phase = register_as(object, this, &Scaffolding::destroy<T>) ? registered : whole;
  }
  void end() {
    if (phase == registered) forget_objects(first_match, [this](const Object& object) { return object.key == this; });
    phase = not_whole;
  }

 private:
  enum : unsigned char { not_whole, whole, registered } phase;
};

template <class Self> using DeclaresAuto = decltype(Scaffolding::automatic<typename Target<Self>::type>(Rank<1>()));

template <class T> DETHROW_INLINE void end_constructor(T* self, Yes) noexcept { Scaffolding::state(self).begin(self); }
template <class T> DETHROW_INLINE void start_destructor(T* self, Yes) noexcept { Scaffolding::state(self).end(); }
DETHROW_INLINE constexpr bool end_constructor(const void*, No) noexcept { return false; }
DETHROW_INLINE constexpr bool start_destructor(const void*, No) noexcept { return false; }

// TCU has no macro for the end of a constructor. So the object registers itself when the body starts, and a throw
// out of the body takes that back.
template <class T> struct SensitiveBody {
  static void destroy(void* object) { Destroy<T>::at(object); }

  static const Action& start(T* self) noexcept {
    register_as(self, dethrow::to_base<T, tcu__Xsc>(self), &destroy);
    return ActionFor<SensitiveBody, 0, DETHROW_KIND_OWNER>::value;
  }

  static void run(Entry* entry, Unwinding* unwinding) {
    forget_objects(first_match, [=](const Object& object) {
      const bool same_class = object.destroy == &destroy || object.destroy == &finish_base<T>;
      return same_class && object.address == entry->object;
    });
    report_unfinished(*entry, unwinding);
  }
};

// A translated heir lists its parts, and is registered by whoever owns it.
template <class T>
using IsSensitive = Bool<__is_base_of(tcu__Xsc, T) && !HeritageOf<T>::declared && !MembersOf<T>::declared>;
template <class T> struct BodyOf<T, typename EnableIf<IsSensitive<T>::value>::type> : SensitiveBody<T> {};

// It is empty, so destroying it once for each base that shares it does no harm.
template <class Derived> struct IsVirtual<Derived, tcu__Xsc> : No {};

inline void forget_sensitive(const void* part) noexcept {
  if (!newest_object()) return;
  forget_objects(every_match, [=](const Object& object) {
    return object.key ? object.key == part || (object.address == part && object.extent) : object.holds(part);
  });
}

}  // namespace dethrow
}
#endif

#endif
