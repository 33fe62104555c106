// std: c++20
// Designated braces, a default that chooses its value, and an unnamed class in a template.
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
struct Three { Loud a, b, c; };
struct Moved { Moved(int) {} Moved(Moved&&) { std::printf(" moved"); } ~Moved() {} };
struct Chosen { Loud first; Moved second = (step() > 0 ? Moved(1) : Moved(2)); };
template <class T> void unnamed() { struct { Loud a, b; } one, two; step(); }
void (*const forms[])() = {
  [] { use(Three{.a = 1}); },
  [] { use(Chosen{}); },
  unnamed<int>,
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
