// std: c++17
// Virtual bases that are built before a base throws, when each step in turn throws.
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
struct First { Loud loud = 1; virtual ~First() {} };
struct Second { Loud loud = 2; };
struct Dynamic { Loud loud = 3; virtual ~Dynamic() { std::printf(" ~Dynamic"); } };
struct Plain : Dynamic, protected virtual First {
  Loud loud = 4;
};
struct Two : virtual First, virtual Second {};
struct Middle : virtual First {
  Middle(Loud) { step(); }
};
struct Derived : Middle {
  Derived() : Middle(Loud(5)) {}
};
template <class T> struct Generic final : virtual Second, T {
  char padding[40];
  Generic() { step(); }
};
struct Abstract : Dynamic, virtual Second {
  virtual void run() = 0;
};
struct Concrete : Abstract {
  void run() override {}
};
struct Numbered : Loud {
  using Loud::Loud;
};
struct Heir : virtual Numbered, Dynamic {
  using Numbered::Numbered;
};
struct HeirOfHeir : Heir {
  HeirOfHeir() : Numbered(7), Heir(8) {}
};
struct Delegating : virtual First {
  Delegating(int) {}
  Delegating() : Delegating(step()) {}
};
struct OnDelegating : Delegating {};

void (*const forms[])() = {
    [] { Plain plain, copy = plain; },
    [] { Two two; },
    [] { Derived derived; },
    [] { Generic<Plain> generic; },
    [] { Concrete concrete; },
    [] { Heir heir(6); },
    [] { OnDelegating derived; },
    [] { HeirOfHeir heir; },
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
