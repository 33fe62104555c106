// std: c++14
// A member's initializer may name a set of overloads, which only the member's own type can choose from.
#include <cstdio>
int left;
struct Part {
  Part() {}
  Part(int (*function)(int), int = 0) { if (function(--left) == 0) throw 1; }
  ~Part() { std::puts("~Part"); }
};
template <class T> T same(T n) { return n; }
int twice(int n) { return 2 * n; }
long twice(long n) { return 2 * n; }
struct Traits { static int pick(int n) { return n; } static void pick() {} };
template <class T, class Policy> struct Job {
  Part first;
  Part a, b, c, d, e, f;
  Job() : a(same<T>), b(&same), c((twice)), d(Policy::pick), e{&Policy::pick}, f(twice, left) {}
};
template <class T> struct Defaults { Part first, a = same<T>, b{twice}; Defaults() {} };
int main() {
  for (int point = 1; point < 10; ++point) try {
    left = point;
    Job<int, Traits> job;
    Defaults<int> defaults;
  } catch (int) { std::puts("caught"); }
}
