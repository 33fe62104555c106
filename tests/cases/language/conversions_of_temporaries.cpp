// std: c++17
// In a template, a converted temporary has the text of its conversion, and only some instances copy an aggregate.
#include <cstdio>
int budget;
void spend() { if (--budget == 0) throw 1; }
struct Port {
  int number;
  Port(int number) : number(number) { spend(); }
  Port(const Port& other) : Port(other.number + 10) {}
  ~Port() { std::printf("~%d ", number); }
};
struct Plug { Port port; operator Port() const { return port; } };
struct Socket { Port port; Socket(const Plug& plug) : port(plug.port) {} };
struct Pair { Port first, second; };
template <class T> void take(T) { spend(); }
template <class T> void convert() {
  take<T>(Plug{1});
  Socket socket = Plug{2};
}
template <class F, class A> void call(F function, A&& argument) { function(static_cast<A&&>(argument)); }
int main() {
  for (int failing = 1; budget <= 0; ++failing) try {
    budget = failing;
    convert<Port>();
    const Pair pair{3, 4};
    call(take<Pair>, pair);
    call(take<const Pair&>, pair);
    call(take<int>, 5);
  } catch (int) { std::puts("caught"); }
}
