// std: c++17
// flags: -fopenmp
// An OpenMP directive still applies to the try block, or the loop with one, that follows it.
#include <cstdio>
struct Count {
  int& total;
  ~Count() { __atomic_add_fetch(&total, 1, __ATOMIC_SEQ_CST); }
};
void work(int n) { if (n % 2) throw n; }
int main() {
  int ran = 0, failed = 0, sum = 0;
#pragma omp parallel num_threads(3)
  try {
    Count count{ran};
    work(1);
  } catch (int) {
#pragma omp atomic
    ++failed;
  }
#pragma omp parallel for num_threads(2) reduction(+ : sum)
  for (int i = 0; i < 6; ++i) {
    int step = 0;
    try { step = i; work(i); step = 0; } catch (int) {}
    sum += step;
  }
  std::printf("ran %d failed %d sum %d\n", ran, failed, sum);
}
