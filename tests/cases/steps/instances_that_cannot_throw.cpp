// std: c++17
// An instance that needs no entries does not keep them from one that does.
#include <initializer_list>

#include "steps.hpp"

struct Calm {
  int id;
  Calm(int i = 0) noexcept : id(i) { std::printf(" +%d", id); }
  Calm(const Calm& other) noexcept : id(other.id + 100) { std::printf(" +%d", id); }
  ~Calm() { std::printf(" -%d", id); }
};
template <class T> struct Two {
  T first, second;
};

template <class T> void braces() {
  T one(1);
  T array[3] = {one, T(2)};
  Two<T> two{one, T(3)};
  [first = T(4), second = T(5)] {}();
}
template <class T> void lists() {
  for (const T& each : {T(1), T(2)}) T copy = each;
  std::initializer_list<T> list = {T(3), T(4)};
  T last(5);
}

// One instance converts to its own T, by chance.
int taken(Loud value, const Loud& temporary, int) { return value.id + temporary.id; }
template <class T> struct Defaulted {
  T member = T(taken(6, 7, step()));
};
template <class T> void defaults() { Defaulted<T> object; }

void (*const forms[])() = {braces<Loud>, braces<Calm>, lists<Loud>, lists<Calm>, defaults<Loud>, defaults<Calm>};

int main() { fail_each_step(forms); }
