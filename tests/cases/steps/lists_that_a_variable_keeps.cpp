// std: c++14
// The first element of each list has a temporary of its own, and each step throws in turn.
#include <initializer_list>

#include "steps.hpp"

struct alignas(32) Wide {
  Loud first, second;
};
struct Narrow {
  char id;
  Narrow(const Loud& from) : id(static_cast<char>(from.id)) { step(); }
  ~Narrow() { std::printf(" ~%d", id); }
};

Loud next(const Loud& from) { return Loud(from.id + 1); }
void show(std::initializer_list<Loud> list) {
  for (const Loud& each : list) step(), std::printf(" [%d]", each.id);
}

template <class T> void in_template() {
  std::initializer_list<T> list = {next(T(1)), T(10)};
  show(list);
}

void (*const forms[])() = {
    [] {
      std::initializer_list<Loud> list = {next(Loud(1)), next(Loud(10)), 20};
      show(list);
    },
    [] {
      const std::initializer_list<Loud> list{next(Loud(1)), 10}, other = {next(Loud(20)), 30};
      show(list), show(other);
    },
    [] {
      auto list = {next(Loud(1)), Loud(10)};
      [=] { show(list); }();
    },
    [] {
      auto&& list = std::initializer_list<Loud>{next(Loud(1)), 10};
      show(list);
    },
    [] {
      for (const Loud& each : {next(Loud(1)), Loud(10)}) step(), std::printf(" [%d]", each.id);
    },
    [] {
      for (Loud each : std::initializer_list<Loud>{next(Loud(1)), 10}) step();
    },
    [] {
      for (auto& each : {Wide{next(Loud(1)), 10}, Wide{20, 30}}) step(), std::printf(" [%d]", each.second.id);
    },
    [] {
      for (auto& each : std::initializer_list<Narrow>{Loud(1), Loud(2), Loud(3)}) step(), std::printf(" [%d]", each.id);
    },
    in_template<Loud>,
};

int main() { fail_each_step(forms); }
