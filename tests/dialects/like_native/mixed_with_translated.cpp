// Code in the translator's forms owns objects that also register themselves. Each is destroyed once.
#include <initializer_list>
#include <new>

#include "trace.h"

struct Plain {
  int id;
  Plain(int number = 0) : id(number) { TCU_X_RESET; step(); FW_END_CONSTRUCTOR }
  ~Plain() { FW_START_DESTRUCTOR say("~Plain", id); }
};

template <class T> struct Hooked : T {
  T a, b;
  Hooked() : T(1), a(DETHROW_AFTER_BASES(1, (step(), 2))), b(DETHROW_AFTER(a, 3)) { DETHROW_CONSTRUCTOR; step(); }
  DETHROW_BASES(T) DETHROW_MEMBERS(a, b)
};

template <class T> struct Marked {
  T a{1}; DETHROW_MARK(Marked, a)
  Plain b{2}; DETHROW_MARK(Marked, b)
  T c{3};
  DETHROW_MEMBERS(a, b, c) DETHROW_MARK_END(Marked, T)
};

template <class T> struct Aggregate {
  T a;
  Plain b;
  DETHROW_AGGREGATE(a, b)
};

// As std::optional does.
template <class T> struct Maybe {
  union { T value; };
  bool full = false;
  Maybe() { FW_END_CONSTRUCTOR }
  void fill(int id) { DETHROW_GLOBAL_NEW((&value), (T), (id)); full = true; }
  void fill_untranslated(int id) { ::new (&value) T(id); full = true; }
  ~Maybe() { FW_START_DESTRUCTOR if (full) value.~T(); }
};

template <class T> __attribute__((noinline)) T make(int id) {
  Plain scratch(id + 50); DETHROW_GUARD(scratch);
  return T(id);
}
template <class T> void take(T value) { DETHROW_PARAMETERS(value); step(); say("took", value.id); }
template <class T> void look(std::initializer_list<T>) { step(); }
template <class T> __attribute__((noinline)) void hand_written(void (*inner)()) { T own(30); inner(); }

template <class T> void guards() {
  T a(1); DETHROW_GUARD(a);
  Plain b(2); DETHROW_GUARD(b);
  T c = make<T>(3); DETHROW_GUARD(c);
  DETHROW_TEMPORARY(T(4)), step();
  take(a);
  hand_written<T>([] { Plain d(5); DETHROW_GUARD(d); hand_written<T>(step); });
}

template <class T> void members() {
  Hooked<T> hooked; DETHROW_GUARD(hooked);
  Marked<T> marked; DETHROW_GUARD(marked);
  delete DETHROW_NEW((Hooked<T>), );
  delete DETHROW_NEW((Marked<T>), );
  step();
}

template <class T> void elements() {
  typedef T Two[2];
  Aggregate<T>&& aggregate = DETHROW_IN_WINDOW(Aggregate<T>);
  Two&& two = DETHROW_IN_WINDOW(Two);
  (void)aggregate, (void)two;
  delete DETHROW_NEW((Aggregate<T>), );
  look(DETHROW_LIST((T), DETHROW_ITEM(1), DETHROW_ITEM(2), DETHROW_ITEM(3)));
}

template <class T> void emplaced() {
  Maybe<T> a; DETHROW_GUARD(a);
  Maybe<T> b; DETHROW_GUARD(b);
  FW_TRY { a.fill(1); b.fill_untranslated(2); step(); }
  FW_CATCH_BEGIN
  FW_CATCH_EVERYTHING() { say("full", a.full + b.full); }
  FW_CATCH_END
  step();
}

// A constructor with a function-try-block.
struct Tried {
  Odf part;
  explicit Tried(int id) : Tried((DETHROW_HANDLERS([&] {
    FW_TRY { FW_THROW_SAME(); } FW_CATCH_BEGIN FW_CATCH_EVERYTHING() { say("handler", id); } FW_CATCH_END
  })), id) {}
  Tried(DETHROW_ATTEMPT, int& id) DETHROW_ATTEMPT_BEGIN : part(id) { DETHROW_CONSTRUCTOR; step(); } DETHROW_ATTEMPT_END
  DETHROW_MEMBERS(part)
};

static void tried() { Tried object(1); }

// The constructor and destructor macros are nothing in ordinary classes.
struct Literal {
  int value;
  constexpr Literal() : value(3) { TCU_X_RESET; FW_END_CONSTRUCTOR }
};
static_assert(Literal().value == 3, "");

union Either {
  int number;
  Either() : number(4) { TCU_X_RESET; FW_END_CONSTRUCTOR }
  ~Either() { FW_START_DESTRUCTOR }
};

int main() {
  struct Local {
    Local() { FW_END_CONSTRUCTOR }
    ~Local() { FW_START_DESTRUCTOR say("~Local", Either().number); }
  } local;
  RUN(guards<Odf>);
  RUN(guards<Tcu>);
  RUN(members<Odf>);
  RUN(members<Tcu>);
  RUN(elements<Odf>);
  RUN(elements<Tcu>);
  RUN(emplaced<Odf>);
  RUN(emplaced<Tcu>);
  RUN(tried);
}
