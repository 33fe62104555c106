// std: c++17
// What the destructors of bases see, and when virtual bases end, when each step in turn throws.
#include <cstdio>
#include <initializer_list>

int countdown;
int step() { return --countdown == 0 ? throw 0 : countdown; }

struct Loud {
  int id;
  Loud(int i = 0) : id(i) { step(), std::printf(" +%d", id); }
  Loud(const Loud& other) : id(other.id + 100) { step(), std::printf(" +%d", id); }
  ~Loud() { std::printf(" -%d", id); }
};
int id_of(const Loud& loud) { return loud.id + 1; }
template <class T> void use(const T&) { step(); }
struct Root {
  Loud loud = 1;
  virtual ~Root() { std::printf(" ~Root%d", who()); }
  virtual int who() const { return 1; }
};
struct Quiet {
  virtual ~Quiet() { std::printf(" ~Quiet%d", what()); }
  virtual int what() const { return 0; }
};
int ask(const Root& root) { return root.who(); }
struct Left : Quiet, virtual Root {
  Loud loud = 2;
  ~Left() { std::printf(" ~Left%d%d%d", who(), ask(*this), dynamic_cast<const Left*>((Root*)this) == this); }
  int who() const override { return 2; }
};
struct Right : virtual Root {
  Loud loud = 3;
  Right() try { step(); } catch (int) { std::printf(" handler"); }
  ~Right() { std::printf(" ~Right%d", ask(*this)); }
};
struct Both : Left, Right {
  Loud loud = 4;
  Both() { step(); }
  int who() const override { return 4; }
};
struct Reversed : Right, Left {
  char padding[40];
  Reversed() { step(); }
  int who() const override { return 5; }
};

// These share their vptrs with virtual bases that hold no data.
struct Interface {
  virtual ~Interface() { std::printf(" ~Interface"); }
  virtual int who() const { return 0; }
};
struct Reading : virtual Interface {
  ~Reading() { std::printf(" ~Reading%d", who()); }
};
struct Data {
  int datum = 9;
  ~Data() { std::printf(" ~Data"); }
};
template <int Id, class Base> struct Part : virtual Base, virtual Data {
  Loud loud = Id;
  Part(int = 0) {}
  ~Part() { std::printf(" ~Part%d%d", who(), datum); }
  int who() const override { return Id; }
};
struct Diamond : Part<5, Reading>, Part<6, Interface>, Part<7, Reading> {
  Diamond() : Part<7, Reading>(step()) { step(); }
  int who() const override { return 8; }
};

void (*const forms[])() = {
    [] { Right right; },
    [] { Both both; },
    [] { Reversed reversed; },
    [] { Diamond diamond; },
};

int main() {
  for (auto form : forms) {
    for (int at = 1; countdown = at, true; ++at) {
      try {
        form();
        break;
      } catch (int) {
        std::puts(" caught");
      }
    }
    std::puts(" done");
  }
}
