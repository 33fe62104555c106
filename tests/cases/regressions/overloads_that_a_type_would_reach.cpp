// std: c++17
// A converted argument is given its type, which must not let an overload win that the call could not use or find.
#include <cstdio>

static int countdown;
static int step() {
  if (countdown-- == 0) throw 1;
  return 0;
}

static int say(const char* text) { return std::puts(text), step(); }

template <class Work> void sweep(const char* title, Work work) {
  for (int point = 0;; ++point) {
    std::printf("%s %d\n", title, countdown = point);
    try {
      work();
      return;
    } catch (int) {
    }
  }
}

template <class T> struct Box {
  Box(const T*) { say("Box"); }
  ~Box() { std::puts("~Box"); }
};

namespace far {
struct Name {
  Name(const char*) { say("Name"); }
  ~Name() { std::puts("~Name"); }
  friend int befriended(Name&&) { return say("friend"); }
};
template <class T> int looked_up(const T&, int) { return say("template of its namespace"); }
int plain(Name&&) { return say("function of its namespace"); }
}  // namespace far

int looked_up(const far::Name&, long) { return say("converts"); }
int plain(const far::Name&) { return say("converts"); }
int befriended(const far::Name&) { return say("converts"); }

int deduced(const Box<char>&, long) { return say("converts"); }
template <class T> int deduced(const Box<T>&, int) { return say("template"); }

int moved(const Box<char>&) { return say("converts"); }
template <class T> int moved(Box<T>&&) { return say("template"); }

namespace twice {
int reopened(const Box<char>&, long) { return say("converts"); }
}
namespace twice {
template <class T> int reopened(const Box<T>&, int) { return say("template"); }
}

namespace nominated {
template <class T> int by_directive(const Box<T>&, int) { return say("template"); }
}
using namespace nominated;
namespace local {
template <class T> int by_local_using(const Box<T>&, int) { return say("template"); }
}
namespace other {
int by_local_using(const Box<char>&, long) { return say("converts"); }
}
int by_directive(const Box<char>&, long) { return say("converts"); }

struct Base {
  template <class T> int inherited(const Box<T>&, int) { return say("template"); }
};
struct Derived : Base {
  using Base::inherited;
  int inherited(const Box<char>&, long) { return say("converts"); }
  int qualified(const Box<char>&) const { return say("converts"); }
  template <class T> int qualified(const Box<T>&) { return say("template"); }
  int from_within() { return qualified("a"); }
};

int main() {
  sweep("namespace", [] { looked_up("a", 1), plain("b"); });
  sweep("friend", [] { befriended("a"); });
  sweep("deduced", [] { deduced("a", 1), moved("b"); });
  sweep("reopened", [] { twice::reopened("a", 1); });
  sweep("using", [] {
    using local::by_local_using;
    using other::by_local_using;
    by_directive("a", 1), by_local_using("b", 1);
  });
  sweep("members", [] { Derived().inherited("a", 1), Derived().qualified("b"), Derived().from_within(); });
}
