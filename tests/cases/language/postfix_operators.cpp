// std: c++17
// What an overloaded postfix operator returns is a temporary of its own.
#include <cstdio>
struct Count {
  int n;
  ~Count() { std::printf("~%d\n", n); }
  Count operator++(int) { return {n + 10}; }
  Count operator--(int) { return {n + 100}; }
  const Count* operator->() const { return this; }
  void fail() const { throw n; }
};
template <class T> void later(T count) { count++->fail(); }
int main() {
  try { Count{1}++.fail(); } catch (int) { std::puts("caught"); }
  try { Count{2}++--->fail(); } catch (int) { std::puts("caught"); }
  try { later(Count{3}); } catch (int) { std::puts("caught"); }
}
