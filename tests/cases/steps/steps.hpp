// Runs each form again and again, with each of its steps throwing in turn.
#pragma once
#include <cstdio>

static int countdown;
inline int step() { return --countdown == 0 ? throw 0 : countdown; }

struct Loud {
  int id;
  Loud(int i = 0) : id(i) { step(), std::printf(" +%d", id); }
  Loud(const Loud& other) : id(other.id + 100) { step(), std::printf(" +%d", id); }
  ~Loud() { std::printf(" -%d", id); }
};
struct Pair {
  Loud first, second;
};

template <class Forms> void fail_each_step(const Forms& forms) {
  for (auto form : forms)
    for (int failing = 1, done = 0; !done; ++failing) {
      countdown = failing;
      try {
        form();
        done = 1;
      } catch (int id) {
        std::printf(" caught %d", id);
      }
      std::puts("");
    }
}
