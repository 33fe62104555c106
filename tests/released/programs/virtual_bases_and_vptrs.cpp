// std: c++17
// What the destructors of bases see, and when virtual bases end, when each step in turn throws.
#include <cstdio>
#include <initializer_list>
#include "FWExcDef.h"
int countdown;
int step() { return --countdown == 0 ? DETHROW_IN_PLACE_OF((countdown), FW_THROW(0)) : countdown; }

struct Loud {
  int id;
  Loud(int i = 0) : id(i) { step(), std::printf(" +%d", id); FW_END_CONSTRUCTOR }
  Loud(const Loud& other) : id(other.id + 100) { step(), std::printf(" +%d", id); FW_END_CONSTRUCTOR }
  ~Loud() { FW_START_DESTRUCTOR std::printf(" -%d", id); }
};
int id_of(const Loud& loud) { return loud.id + 1; }
template <class T> void use(const T&) { step(); }
struct Root {
  Loud loud = 1;
  virtual ~Root() { FW_START_DESTRUCTOR DETHROW_NOEXCEPT; std::printf(" ~Root%d", who()); }
  virtual int who() const { return 1; }
DETHROW_POLYMORPHIC_ROOT };
struct Quiet {
  virtual ~Quiet() { FW_START_DESTRUCTOR DETHROW_NOEXCEPT; std::printf(" ~Quiet%d", what()); }
  virtual int what() const { return 0; }
DETHROW_POLYMORPHIC_ROOT };
int ask(const Root& root) { return root.who(); }
struct Left : Quiet, virtual Root {
  DETHROW_MARK_START(Left, Quiet, Root) Loud loud = 2; DETHROW_MARK_END(Left, Quiet, Root, decltype(loud))
  ~Left() { FW_START_DESTRUCTOR DETHROW_NOEXCEPT; dethrow_finish(); } void dethrow_finish() { std::printf(" ~Left%d%d%d", who(), ask(*this), FW_DYNAMIC_CAST(const Left, (Root*)this) == this); }
  int who() const override { return 2; }
DETHROW_MEMBERS(loud) DETHROW_POLYMORPHIC(Quiet, Root) DETHROW_REMEMBER_VPTRS(Left) };
struct Right : virtual Root {
  DETHROW_MARK_START(Right, Root) Loud loud = 3; DETHROW_MARK_END(Right, Root, decltype(loud))
  Right(DETHROW_ATTEMPT) DETHROW_ATTEMPT_BEGIN { DETHROW_CONSTRUCTOR; step(); FW_END_CONSTRUCTOR } DETHROW_ATTEMPT_END Right() : Right((DETHROW_HANDLERS([&] { FW_TRY { FW_THROW_SAME(); } FW_CATCH_BEGIN FW_CATCH_NO_INSTANCE(int) { std::printf(" handler"); } FW_CATCH_END }))) { FW_END_CONSTRUCTOR }
  ~Right() { FW_START_DESTRUCTOR DETHROW_NOEXCEPT; dethrow_finish(); } void dethrow_finish() { std::printf(" ~Right%d", ask(*this)); }
DETHROW_MEMBERS(loud) DETHROW_POLYMORPHIC(Root) DETHROW_REMEMBER_VPTRS(Right) };
struct Both : Left, DETHROW_MARK_BASES((Both), 1, Left), Right, DETHROW_MARK_VIRTUAL_BASES((Both), 2, Left, Right) {
  DETHROW_MARK_START(Both, Left, Right) Loud loud = 4; DETHROW_MARK_END(Both, Left, Right, decltype(loud))
  Both() { DETHROW_CONSTRUCTOR; step(); FW_END_CONSTRUCTOR }
  int who() const override { return 4; }
DETHROW_MEMBERS(loud) DETHROW_POLYMORPHIC(Left, Right) DETHROW_NAME(Both) };
struct Reversed : DETHROW_MARK_BASES((Reversed), 0, Right), Right, DETHROW_MARK_BASES((Reversed), 1, Right), Left {
  char padding[40]; DETHROW_MARK_END(Reversed, Right, Left)
  Reversed() { DETHROW_CONSTRUCTOR; step(); FW_END_CONSTRUCTOR }
  int who() const override { return 5; }
DETHROW_POLYMORPHIC(Right, Left) };

// These share their vptrs with virtual bases that hold no data.
struct Interface {
  virtual ~Interface() { FW_START_DESTRUCTOR std::printf(" ~Interface"); }
  virtual int who() const { return 0; }
DETHROW_POLYMORPHIC_ROOT };
struct Reading : virtual Interface {
  ~Reading() { FW_START_DESTRUCTOR DETHROW_NOEXCEPT; dethrow_finish(); } void dethrow_finish() { std::printf(" ~Reading%d", who()); }
DETHROW_POLYMORPHIC(Interface) DETHROW_REMEMBER_VPTRS(Reading) };
struct Data {
  int datum = 9;
  ~Data() { FW_START_DESTRUCTOR std::printf(" ~Data"); }
};
template <int Id, class Base> struct Part : virtual Base, virtual Data {
  DETHROW_MARK_START(Part, Base, Data) Loud loud = Id; DETHROW_MARK_END(Part, Base, Data, decltype(loud))
  Part(int = 0) { FW_END_CONSTRUCTOR }
  ~Part() { FW_START_DESTRUCTOR DETHROW_NOEXCEPT_IF(noexcept(this->~Part())); dethrow_finish(); } void dethrow_finish() { std::printf(" ~Part%d%d", who(), datum); }
  int who() const override { return Id; }
DETHROW_MEMBERS(loud) DETHROW_MAYBE_POLYMORPHIC(Base, Data) DETHROW_REMEMBER_VPTRS(Part) };
struct Diamond : Part<5, Reading>, DETHROW_MARK_BASES((Diamond), 1, Part<5, Reading>), Part<6, Interface>, DETHROW_MARK_BASES((Diamond), 2, Part<5, Reading>, Part<6, Interface>), Part<7, Reading> {
  Diamond() : Part<7, Reading>(DETHROW_AFTER_BASES(2, step())) { DETHROW_CONSTRUCTOR; step(); FW_END_CONSTRUCTOR }
  int who() const override { return 8; }
DETHROW_POLYMORPHIC(Part<5, Reading>, Part<6, Interface>, Part<7, Reading>) DETHROW_MARK_END(Diamond, Part<5, Reading>, Part<6, Interface>, Part<7, Reading>) };

void (*const forms[])() = {
    [] { Right right; },
    [] { Both both; },
    [] { Reversed reversed; },
    [] { Diamond diamond; },
};

int main() {
  for (auto form : forms) {
    for (int at = 1; countdown = at, true; ++at) {
      FW_TRY {
        form();
        break;
      } FW_CATCH_BEGIN FW_CATCH_NO_INSTANCE(int) {
        std::puts(" caught");
      } FW_CATCH_END
    }
    std::puts(" done");
  }
}
