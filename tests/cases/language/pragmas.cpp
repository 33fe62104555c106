// std: c++17
// flags: -fopenmp-simd
// Nothing comes between a pragma and its statement, and fragments are included within declarations.
#include <cstdio>
#include <initializer_list>
#define UNROLLED _Pragma("GCC unroll 2")
struct Item {
  int n;
  ~Item() { std::printf("~%d\n", n); }
};
void accept(int n) { if (n % 3 == 2) throw n; }

int scan(int last) {
#pragma GCC unroll 2
  for (int i = 0; i < 4; ++i) {
    try { last = i; accept(i); } catch (int) { std::printf("rejected %d\n", last); }
  }
  UNROLLED for (int i = 0; i < 4; ++i) try { ++last; accept(i); } catch (int) {}
  return last;
}

void declares() {
#pragma GCC unroll 2
  for (Item item{0}; item.n < 4; ++item.n) accept(item.n);
}

void tests() {
  int n = 0;
#pragma GCC unroll 2
  while (n < 4) accept(Item{n++}.n);
}

void walks() {
  const Item items[] = {{1}, {2}};
  UNROLLED for (Item item : items) accept(item.n);
}

void sums() {
  Item first{7};
  int sum = 0;
#pragma omp simd reduction(+ : sum)
  for (int i = 0; i < 3; ++i) sum += i;
  accept(sum - 1);
}

namespace outer {
#include "pragmas_in_namespace.inc"
}
struct Holder {
#include "pragmas_in_class.inc"
};

int main() {
  std::printf("ended at %d\n", scan(-1));
  int tries = 0;
  for (auto work : {declares, tests, walks, sums, outer::fail, Holder::fail}) {
#include "pragmas_in_function.inc"
  }
}
