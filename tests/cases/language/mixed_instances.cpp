// std: c++11
// One instance may copy some arguments of a pack, convert others, and pass the rest by reference.
// A list in a template may hold numbers in one instance, and objects in another.
#include <cstdio>
#include <initializer_list>
int budget;
void spend() { if (--budget == 0) throw 1; }
struct Port {
  int number;
  Port(int number) : number(number) { spend(); }
  Port(const Port& other) : Port(other.number + 10) {}
  ~Port() { std::printf("~%d ", number); }
};
struct Name {
  Name(const char*) { spend(); }
  Name(const Name&) { std::printf("copied "); }
  ~Name() { std::printf("~Name "); }
};
template <class... A> void copies(void (*function)(Port, const Name&, Port), A&... all) { function(all...); }
template <class... A> void converts(void (*function)(Name, Port), A... all) { function(all...); }
template <class... A> void counts(void (*function)(Port, int&, int, Port), A&... all) { function(all...); }
template <class... A> void binds(void (*function)(const Port&, long, const Port&), A... all) { function(all...); }
template <class T> void count(std::initializer_list<T>) { spend(); }
template <class T> void lists() {
  count<T>({T(5), T{6}});
  count<Port>({Port(sizeof(T)), 7});
}
int main() {
  for (int failing = 1; budget <= 0; ++failing) try {
    budget = failing;
    Port a(1), b(2);
    Name name("kept");
    int n = 0;
    copies([](Port, const Name&, Port) { spend(); }, a, name, b);
    converts([](Name, Port) { spend(); }, "name", a);
    counts([](Port, int& count, int, Port) { ++count; }, a, n, n, b);
    binds([](const Port&, long, const Port&) { spend(); }, 3, 4, a);
    lists<int>(), lists<Port>();
  } catch (int) { std::puts("caught"); }
}
