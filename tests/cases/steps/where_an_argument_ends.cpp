// std: c++20
// A converted argument gets its type written around all of its text, by a name that nothing hides.
#include <initializer_list>

#include "steps.hpp"

struct Any {
  Loud loud;
  template <class T> Any(T) {}
};
int take(const Any&) { return step(); }
int use(const Loud&) { return step(); }

Loud operator""_loud(const char*, decltype(sizeof 0)) { return 1; }
template <char...> Loud operator""_digits() { return 2; }
template <class> concept Always = true;

template <class... T> void from_pack(T... values) {
  take(sizeof...(T)), take(Always<int>), take((sizeof(T) + ...)), take((1 * ... * sizeof values) + 1);
  (use(values), ...);
}

struct List {
  Loud loud;
  List(std::initializer_list<Loud>) {}
};
int choose(List) { return step(); }
template <class T> int choose(T&&) { return std::printf(" template"); }

namespace outer {
struct Name : Loud {
  using Loud::Loud;
};
int greet(const Name&) { return step(); }
}  // namespace outer
namespace app {
namespace outer {}
void greet() { ::outer::greet(1); }
}  // namespace app

void (*const forms[])() = {
    [] { take(noexcept(step())), take(__is_class(int)), take(requires { 1; }); },
    [] { take(__builtin_bit_cast(int, 1.f)), take(__builtin_offsetof(Pair, second)); },
    [] { use("a" "b"_loud), use("a"_loud "b"), use(12_digits); },
    [] { from_pack(1, Loud(2)); },
    [] { choose({1, 2}); },
    [] { int Loud = 0; use(Loud); },
    [] { app::greet(); },
    [] { Pair pair{1, 2}; countdown = -1; pair = Pair{Loud(3), 4}; },
};

int main() { fail_each_step(forms); }
