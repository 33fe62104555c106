// std: c++20
// Every kind of capture keeps its type, and is destroyed if a later one throws while the closure is made or copied.
#include <cstdio>
int budget;
void spend() { if (--budget == 0) throw 1; }
struct Port {
  int number;
  Port(int number = 9) : number(number) { spend(); }
  Port(const Port& other) : number(other.number + 10) { spend(); }
  Port(Port&& other) noexcept : number(other.number + 100) {}
  ~Port() { std::printf("~%d ", number); }
};
struct Pair { Port first, second; };
template <class Job> void each_failure(const char* name, Job job) {
  for (int failing = 1; budget <= 0; ++failing) {
    std::printf("%s: ", name);
    budget = failing;
    try { job(); } catch (int) { std::printf("caught"); }
    std::puts("");
  }
  budget = 0;
}
template <class... T> void keep(const T&...) noexcept {}
template <class T> void copy_and_move(T closure) {
  T copy = closure;
  T moved = static_cast<T&&>(closure);
  std::printf("size %zu ", sizeof closure);
  spend();
}
template <class A, class B> void by_default(A&& a, B&& b) { copy_and_move([=] { keep(a, b); }); }
struct Owner {
  Port port{1};
  void whole() { Port other(2); copy_and_move([*this, other] { keep(port, other); }); }
  void pointer() { Port a(2), b(3); copy_and_move([=, this] { keep(a, port, b); }); }
};

int main() {
  each_failure("const", [] { const Port a(1), b(2); copy_and_move([a, b] { keep(a, b); }); });
  each_failure("default", [] { const Port a(1); Port b(2); char c = 0; copy_and_move([=] { keep(a, c, b); }); });
  each_failure("mixed", [] { Port a(1), b(2); int n = 0; copy_and_move([=, &n, c = Port(3)] { keep(a, b, c, n); }); });
  each_failure("template", [] { by_default(Port(1), Port(2)); by_default(1, Port(2)); by_default(1, 2); });
  each_failure("direct", [] { Port p; copy_and_move([a{p}, b(p), c{Port(2)}, d(Port(3)), e = p] { keep(a, b, c, d, e); }); });
  each_failure("inner", [] { copy_and_move([a = Port([] { return 1; }()), b = Port(2)] { keep(a, b); }); });
  each_failure("this", [] { Owner().whole(); Owner().pointer(); });
  each_failure("aggregate", [] { const Pair p{1, 2}; char c = 0; auto f = [c, p] { keep(c, p); }; auto g = [=] { keep(p); }; });
  each_failure("copied aggregate", [] {
    const Pair p{1, 2};
    Port a(3);
    char c = 0;
    copy_and_move([c, p] { keep(c, p); });
    copy_and_move([a, q = Pair{4, 5}, p] { keep(a, q, p); });
    copy_and_move([=] { keep(p, a); });
  });
  each_failure("landed", [] { auto f = [p = Pair{Port(Port(1).number), 2}, q = Port(3)] { keep(p, q); }; f(); });
  each_failure("array", [] { Port p[3] = {1, 2, 3}, q; auto f = [p, q] { keep(p, q); }; });
  each_failure("nested", [] { Port a(1), b(2); [=] { copy_and_move([=] { keep(a, b); }); }(); });
}
