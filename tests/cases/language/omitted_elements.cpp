// std: c++20
// Nested, designated and copied aggregates, and captures, with each constructor failing in turn.
#include <cstdio>
#include <functional>
int budget;
void spend() { if (--budget == 0) throw 1; }
struct Port {
  int number;
  Port(int number = 9) : number(number) { spend(); }
  Port(const Port& other) : number(other.number + 10) { spend(); }
  ~Port() { std::printf("~%d ", number); }
};
struct Pair { Port first, second; };
struct Nest { Pair pair; Port ports[2]; Port last; };
struct Rack { Port before; Port ports[3]; Rack() {} };
struct Label { Port port; Label(int n) : port(n) {} };
struct List { List(std::initializer_list<Port>) { spend(); } };
struct Labelled { Label label; List list; Port last; const Port& kept; };  // g++ 12 mishandles `kept` if anything later throws.
struct Bare { Port ports[3]; };
template <class Job> void each_failure(const char* name, Job job) {
  for (int failing = 1; budget <= 0; ++failing) {
    std::printf("%s: ", name);
    budget = failing;
    try { job(); } catch (int) { std::printf("caught"); }
    std::puts("");
  }
  budget = 0;
}
template <class... T> void pack(T... t) { auto f = [t...] {}; auto g = [... u = t] {}; }
template <class... T> void keep(const T&...) noexcept {}
template <class A, class B> void twice(const A& a, const B& b) { auto f = [a, b] { keep(a, b); }; auto g = f; g(); }
int main() {
  each_failure("array member", [] { Rack a; Rack b = a; });
  each_failure("bare", [] { Bare a; Bare b = a; new Bare(a); });
  each_failure("nested", [] { Nest a{{1, 2}, {3, 4}, 5}; Nest b = a; });
  each_failure("elided braces", [] { Nest a{1, 2, 3}; });
  each_failure("nested omitted", [] { Nest a{{1}, {}}; });
  each_failure("designated", [] { Nest a{.pair = {.second = 2}, .last = 5}; });
  each_failure("designated first", [] { Pair a{.second = 4}; });
  each_failure("designated braces", [] { Nest a{.pair{.second{2}}, .ports{3}, .last{5}}; });
  each_failure("designated directly", [] { Labelled a{.label{1}, .list{2, 3}, .last{4}, .kept{5}}; });
  each_failure("parenthesised", [] { Pair a(1, 2); });
  each_failure("init-captures", [] { Port p(1); auto f = [a = p, b = Port(2), c = Pair{3, 4}] {}; });
  each_failure("closure copy", [] {
    const Port p(1);
    char c = 0;
    auto f = [p, c, &c2 = c, q = Port(2), r = Port(3)] { return c + c2; };
    static_assert(sizeof f == 2 * sizeof(void*) + 2 * sizeof(Port) || sizeof(void*) == 4);
    auto g = f;
    auto h = std::move(g);
    spend();
  });
  each_failure("closure in a function", [] { Port p(1), q(2); std::function<void()> f = [p, q] {}, g = f; });
  each_failure("closure in a template", [] { twice(Port(1), Port(2)); twice(1, Port(2)); twice(1, 2); });
  each_failure("pack", [] { pack(Port(1), Port(2)); });
}
