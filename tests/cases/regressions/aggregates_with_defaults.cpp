// std: c++17
// Aggregates whose braces leave members to their defaults, when each step in turn throws.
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
struct Two { Loud a = 1; Loud b = 2; };
struct Mixed { Loud a; Loud b = 2; Loud c; Loud d; };
struct Temp { int a = id_of(Loud(5)); Loud b = 2; };
struct Nested { Two two; Two pair[2] = {}; Loud row[2]; };
struct Delegating {
  Loud loud;
  explicit Delegating(int) : loud(3) { step(); }
  Delegating() : Delegating(step()) {}
};
void take(Two) { step(); }
void (*const forms[])() = {
  [] { use(Temp{}); },
  [] { use(Two{}); },
  [] { Two two{}; step(); },
  [] { use(Two{7}); },
  [] { Mixed m{}; step(); },
  [] { use(Mixed{}); },
  [] { Two t[2] = {{}, {}}; },
  [] { Two t[2]{}; },
  [] { delete[] new Two[2]{}; },
  [] { take(Two{}), step(); },
  [] { delete new Mixed{}, step(); },
  [] { use(Nested{}); },
  [] { Nested nested; },
  [] { Delegating array[2]; },
  [] { struct { Loud a, b; } one, *pointer = &one, two[2]; step(); },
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
