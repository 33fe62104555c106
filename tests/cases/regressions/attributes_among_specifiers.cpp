// std: c++17
// compiler: clang++-19
// A marker repeats a member's type, and a window a variable's, without the attributes that are written with it.
#include <cstdio>

static int countdown;
static int step() {
  if (countdown-- == 0) throw 1;
  return 0;
}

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

#define ALIGNED(bytes) alignas(bytes)

struct Part {
  Part() { step(); }
  ~Part() { std::puts("~Part"); }
};

template <class T> struct ByMacro {
  ALIGNED(16) T array[2];
  ByMacro() {}
};
template <class T> struct Written {
  T first;
  alignas(32) mutable T array[2];
  Written() {}
};

int main() {
  sweep("macro", [] { ByMacro<Part> object; });
  sweep("written", [] { Written<Part> object; });
  sweep("variable", [] { ALIGNED(16) Part parts[2]; });
}
