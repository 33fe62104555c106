// std: c++20
// The forms that no other program here has, and TCU's.
#include <pthread.h>

#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <typeinfo>
#include "tcuexc.h"
int budget;
void step() { if (budget-- == 0) TCU_X_THROW(1); }
struct Loud {
  int id;
  Loud(int i = 0) : id(i) { TCU_X_RESET; step(), std::printf(" +%d", id); }
  Loud(const Loud& other) : id(other.id + 100) { TCU_X_RESET; step(), std::printf(" +%d", id); }
  ~Loud() { std::printf(" -%d", id); }
  explicit operator bool() const { return id != 0; }
};

template <class Work> void sweep(const char* name, Work work) { DETHROW_PARAMETERS(work);
  DETHROW_VOLATILE(work); for (int allowed = 0;; ++allowed) {
    std::printf("%s %d:", name, budget = allowed);
    TCU_X_TRY { work(); std::puts(" done"); return; } TCU_X_CATCH_TYPE(int) { std::puts(" caught"); } TCU_X_END_TRY
  }
}

bool is_full;
void* operator new(std::size_t size) { if (is_full) TCU_X_THROW(std::bad_alloc()); return std::malloc(size); } DETHROW_NOTHROW_OPERATOR(new) DETHROW_NOTHROW_OPERATOR(new[])
void operator delete(void* block) noexcept { std::printf(" freed"), std::free(block); }
void operator delete(void* block, std::size_t) noexcept { operator delete(block); }
struct Pool {} pool;
alignas(16) char storage[64];
void* operator new(std::size_t, Pool&) { return storage; }
void operator delete(void*, Pool&) { std::printf(" returned"); }

struct Counted { int n; constexpr Counted(int i) : n(i) { if (i < 0) TCU_X_THROW(2); } };
constexpr int through_heap(int i) { Counted* made = (DETHROW_CONSTANT_EVALUATED ? new Counted(i) : DETHROW_NEW((Counted), (i))); int n = made->n; delete made; return n; }
static_assert(through_heap(3) == 3);

struct Pair { Loud first, second; DETHROW_AGGREGATE(first, second) };
struct Delegating { Loud part; Delegating() : part(1) { TCU_X_RESET;} Delegating(int) : Delegating() { DETHROW_DELEGATING_CONSTRUCTOR; step(); } ~Delegating() { std::printf(" whole"); } DETHROW_MEMBERS(part) };
template <class T> struct Box { T first; DETHROW_MARK_COPY(Box, first) T second; DETHROW_MARK_END(Box, decltype(first), decltype(second)) Box() : first(1), second(DETHROW_AFTER(first, 2)) { TCU_X_RESET;} DETHROW_MEMBERS(first, second) };
struct Walker { Loud at; int operator*() { return at.id; } void operator++() { step(), ++at.id; } bool operator!=(Walker& o) { return at.id != o.at.id; } };
struct Walk { Walker begin() { return {1}; } Walker end() { return {2}; } };
template <class T> void jump_past() { if (budget < 0) goto end; T slot; DETHROW_GUARD_UNINITIALIZED(slot); slot = 1; step(); end:; }
struct Wrapped { Wrapped(const Loud&) { TCU_X_RESET; step(); } ~Wrapped() { std::printf(" wrapped"); } };
void take(Wrapped dethrow_parameter_1, Loud dethrow_parameter_2) { DETHROW_PARAMETERS(dethrow_parameter_1, dethrow_parameter_2); step(); }
void take_copies(Loud dethrow_parameter_1, Loud dethrow_parameter_2) { DETHROW_PARAMETERS(dethrow_parameter_1, dethrow_parameter_2); step(); }
template <class... Each> void take_all(Each... each) { DETHROW_PARAMETER_PACK(each); step(); }
template <class... Each> int add_up(Each... each) { DETHROW_PARAMETER_PACK(each); DETHROW_VOLATILE_PACK(each); TCU_X_TRY { ((each += 1), ...); TCU_X_THROW(1); } TCU_X_CATCH_ALL {} TCU_X_END_TRY return (each + ...); }
template <class Make> void hold(Make make) { DETHROW_PARAMETERS(make); DETHROW_UNUSED auto&& held = DETHROW_MAYBE_EXTENDED(make()); step(); }
int risky(int n) { if (n < 0) TCU_X_THROW(n); return n; }
template <class T> struct Promised { int n; Promised(T i) noexcept(sizeof(T) > 1) : n(DETHROW_NOTHROW_IF((sizeof(T) > 1), DETHROW_HOLDING((i), risky(i)))) {} };
#define WHEN(value) if (Loud condition{value}) goto otherwise; else otherwise: DETHROW_GUARDED(condition)
#define DESTRUCTOR(name) ~name()
#define CLOSING(name) struct name { DESTRUCTOR(name) { DETHROW_NOEXCEPT; risky(0); } };
CLOSING(Closer)
struct Shape { virtual ~Shape() {} DETHROW_POLYMORPHIC_ROOT };
struct Circle : Shape { DETHROW_POLYMORPHIC(Shape) };
struct Mine : std::bad_alloc { DETHROW_POLYMORPHIC(std::bad_alloc)  DETHROW_REGISTER(Mine, std::bad_alloc) };
template <class A, class B> struct Two { A a; B b; };
Pair pair_of() { Pair made{DETHROW_VALUE_AS((Loud), 1), 2}; DETHROW_GUARD(made); return made; }
Pair either(bool first) { Pair a{DETHROW_VALUE_AS((Loud), 1), 2}; DETHROW_GUARD(a); Pair b{DETHROW_VALUE_AS((Loud), 3), 4}; DETHROW_GUARD(b); if (first) return DETHROW_BUILD_COPY(DETHROW_MOVE(a)); return DETHROW_BUILD_COPY(DETHROW_MOVE(b)); }

int main() {
  sweep("placed", [] { (DETHROW_PLACED_NEW((pool), (Loud), (1)))->~Loud(); });
  sweep("global", [] { delete DETHROW_GLOBAL_NEW((), (Loud), (1)); });
  sweep("filled", [] { ::new (DETHROW_FILLING_AT((Loud[2]), static_cast<void*>(storage))) Loud[2]; });
  sweep("delegating", [] { Delegating whole(1); });
  sweep("box", [] { Box<Loud> one; DETHROW_GUARD(one); Box<Loud> two(one); });
  sweep("range", [] { for (int each : DETHROW_RANGE(Walk())) std::printf(" at %d", each); });
  sweep("extended", [] { const Loud& kept = Loud(1); DETHROW_GUARD_REFERENT(kept); step(); });
  sweep("held", [] { static int number; hold([] { return Loud(1); }); hold([]() -> int& { return number; }); });
  sweep("jumped", [] { jump_past<int>(); });
  sweep("kept", [] { take(DETHROW_KEEPING_VALUE(Wrapped(DETHROW_KEPT_AS((Loud), 1))), DETHROW_VALUE_AS((Loud), 2)); });
  sweep("copies", [] { Loud one(1); DETHROW_GUARD(one); take_copies(DETHROW_COPY(one), DETHROW_COPY(one)); take_all(one, 2); });
  sweep("guarded", [] { WHEN(1) step(); });
  sweep("result", [] { either(false); });
  sweep("arm", [] { Closer closer; DETHROW_GUARD(closer); std::printf(" %d", budget-- == 0 ? DETHROW_IN_ANY_PLACE(TCU_X_THROW(1)) : [] { return 4; }()); });
  std::printf("%d %d\n", add_up(1, 2), Promised<int>(5).n);
  TCU_X_TRY { through_heap(-1); } TCU_X_CATCH(const int, n) { std::printf(" %d\n", n); } TCU_X_END_TRY
  TCU_X_TRY { TCU_X_THROW(Two<int, char>{1, 'c'}); } DETHROW_CATCH(two, Two<int, char>) { std::printf("%d %c\n", two.a, two.b); } TCU_X_END_TRY
  int tries = 0;
  DETHROW_VOLATILE(tries); TCU_X_TRY { TCU_X_TRY { ++tries; TCU_X_THROW(Mine()); } TCU_X_CATCH_TYPE(const std::bad_alloc) { ++tries; TCU_X_RETHROW; } TCU_X_END_TRY } TCU_X_CATCH(const std::exception, error) {
    std::printf("%d %d\n", tries, tcu_rttiDynamicCast<const Mine>(&error) != nullptr);
  } TCU_X_END_TRY
  is_full = true;
  std::printf("%d\n", new (std::nothrow) int == nullptr);
  Circle circle;
  Shape* shape = &circle;
  std::printf("%d %d\n", DETHROW_TYPEID_OF_POINTEE(shape) == TCU_RTTI_TYPE_ID(Circle), tcu_rttiTypeId(circle) == TCU_RTTI_TYPE_ID(Shape));
  DETHROW_ASSERT("&dynamic_cast<Circle&>(*shape) == &circle", &DETHROW_DYNAMIC_CAST<Circle&>(*shape) == &circle);
#ifdef DETHROW_RUN_ONCE  // As the overlay's <mutex> uses it.
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  budget = 0;
  for (int round = 0; round < 3; ++round) TCU_X_TRY { DETHROW_RUN_ONCE(&once, step); } TCU_X_CATCH_TYPE(int) {} TCU_X_END_TRY
  assert(budget == -2);
#endif
#if DETHROW_CPP_EXCEPTIONS && DETHROW_EXCEPTIONS && DETHROW_CPP_RTTI && DETHROW_RTTI
  std::puts("all features");
#endif
}
