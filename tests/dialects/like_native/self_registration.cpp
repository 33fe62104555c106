// Objects that register themselves: parts, arrays, temporaries, returned values, the heap and virtual bases.
#include "trace.h"

template <class First, class Second> class Pair {
 public:
  FW_DECLARE_AUTO(Pair)
  Pair() : Pair(1) { step(); FW_END_CONSTRUCTOR }
  explicit Pair(int id) : first(id), second(id + 1) { Odf local(9); step(); FW_END_CONSTRUCTOR }
  ~Pair() { FW_START_DESTRUCTOR say("~Pair", first.id); }
  First first;
  Second second;
};
FW_DEFINE_AUTO_TEMPLATE2(Pair, First, Second)

struct Shared {
  FW_DECLARE_AUTO(Shared)
  Shared() { FW_END_CONSTRUCTOR }
  virtual ~Shared() { FW_START_DESTRUCTOR say("~Shared", id); }
  int id = 5;
};
template <class Side> struct Arm : virtual Shared {
  FW_DECLARE_AUTO(Arm)
  Arm() { FW_END_CONSTRUCTOR }
  ~Arm() { FW_START_DESTRUCTOR say("~Arm", id + int(sizeof(Side))); }
};
struct Diamond : Arm<char>, Arm<short> {
  FW_DECLARE_AUTO(Diamond)
  Diamond() { FW_END_CONSTRUCTOR }
  ~Diamond() { FW_START_DESTRUCTOR say("~Diamond", id); }
};
FW_DEFINE_AUTO(Shared)
FW_DEFINE_AUTO_TEMPLATE(Arm, Side)
FW_DEFINE_AUTO(Diamond)

// When it is left unfinished, its legs' destructors cannot be called; their bodies can, as functions.
template <class Side> struct Leg : virtual Shared {
  FW_DECLARE_AUTO(Leg)
  Leg() : part(sizeof(Side)) { step(); FW_END_CONSTRUCTOR }
  ~Leg() { FW_START_DESTRUCTOR dethrow_finish(); }
  void dethrow_finish() { say("~Leg", id + part.id); }
  Odf part;
};
struct Table : Leg<char>, Leg<short> {
  FW_DECLARE_AUTO(Table)
  Table() { step(); FW_END_CONSTRUCTOR }
  ~Table() { FW_START_DESTRUCTOR }
};
FW_DEFINE_AUTO_TEMPLATE(Leg, Side)
FW_DEFINE_AUTO(Table)

template <int Id> struct Wing : virtual protected tcu__Xsc {
  Wing() : part(Id) { TCU_X_RESET; step(); }
  virtual ~Wing() { say("~Wing", Id); }
  Tcu part;
};
struct Tip : Wing<2> {
  Tip() { TCU_X_RESET; step(); }
  ~Tip() { say("~Tip", 0); }
};
struct Bird : Wing<1>, Tip {
  Bird() : Bird(3) { TCU_X_RESET; step(); }
  explicit Bird(int id) : beak(id) { TCU_X_RESET; Tcu local(8); step(); }
  ~Bird() { say("~Bird", 0); }
  Tcu beak;
};

template <class T> __attribute__((noinline)) T make(int id) {
  Odf scratch(id + 50);
  return T(id);
}
template <class T> __attribute__((noinline)) int take(T value) { return step(), value.id; }

static void parts() { Pair<Odf, Tcu> pair; Tcu after(4); }
static void arrays() { Odf left[2] = {1, 2}; Tcu right[2] = {3, 4}; step(); }
static void values() { Odf a = make<Odf>(1); Tcu b = make<Tcu>(2); take(a); take(b); make<Tcu>(3), step(); }
static void diamonds() { Diamond diamond; Arm<int> arm; Table table; step(); }
static void bird() { Bird whole; step(); }

static void heap() {
  typedef Pair<Tcu, Odf> Both;
  Odf before(6);
  Both* both = FW_NEW(Both, (1));
  FW_TRY { Odf after(7); step(); }
  FW_CATCH_BEGIN
  FW_CATCH_EVERYTHING() { say("alive", both->first.id); }
  FW_CATCH_END
  delete both;
}

static void handlers() {
  Odf outer(1);
  FW_TRY { Tcu inner(2); FW_THROW(3); }
  FW_CATCH_BEGIN
  FW_CATCH(int, number) { Odf handling(number); step(); }
  FW_CATCH_END
  step();
}

static void statics() {
  countdown += 2;
  FW_TRY { static Odf odf(1); static Tcu tcu(2); FW_THROW(odf.id + tcu.id); }
  FW_CATCH_BEGIN
  FW_CATCH(int, sum) { say("sum", sum); }
  FW_CATCH_END
}

int main() {
  RUN(parts);
  RUN(arrays);
  RUN(values);
  RUN(diamonds);
  RUN(bird);
  RUN(heap);
  RUN(handlers);
  RUN(statics);
}
