// std: c++17
// Templates, aggregates, arrays, private members and awkward names all unwind their finished parts.
#include <cstdio>
#include <initializer_list>

int budget;
struct Part {
  int id;
  Part() : Part(50) {}
  Part(int i) : id(i) {
    if (--budget == 0) throw id;
  }
  Part(const Part& other) : Part(other.id + 100) {}
  ~Part() { std::printf(" ~%d", id); }
  using T = void;
};
struct Left : Part {};
struct Right : Part {};
int tick(int n) { return Part(n).id; }

template <class A, class B> class Both {
  A a;
  B b;

 public:
  Both() = default;
  Both(A x, B y) : a(x), b(y) {}
};
template <class... Bases> struct Mixed : Bases... {
  Mixed() { tick(1); }
};
template <class T> struct Two : Left, T {
  Two() {}
};
struct Row {
  int first = tick(2);
  Part cells[2];
  Part last{3};
  Row() {}
};
struct Aggregate {
  Part a, b;
  int c = tick(4);
  Part d;
};
class Sealed {
  Part part{5};
  ~Sealed() {}
  static void* operator new(decltype(sizeof 0) size) { return ::operator new(size); }
  static void operator delete(void* p) {
    std::printf(" delete");
    ::operator delete(p);
  }

 public:
  static void run() { delete new Sealed; }
};
struct Outer {
  struct Inner;
  Outer(Part p, int);
  Part a, b;
};
Outer::Outer(Part p, int) try : a(p), b(7) { tick(8); } catch (int n) { std::printf(" handler %d %d", n, p.id); }

Aggregate copy_of(const Aggregate& source) { return source; }
int take(Part, const Part&, Part = 9) { return tick(10); }

template <class F> void sweep(const char* name, F function) {
  for (int allowed = 1;; ++allowed) {
    std::printf("%s %d:", name, budget = allowed);
    try {
      function();
      std::puts(" done");
      return;
    } catch (int id) {
      std::printf(" caught %d\n", id);
    }
  }
}

int main() {
  sweep("template", [] { Both<Part, Part> x(1, 2), y(x), z; Both<int, Part> w; });
  sweep("bases", [] { Two<Right> x; auto y = x; });
  sweep("pack", [] { Mixed<Left> x; });
  sweep("row", [] { Row x; Row y = x; });
  sweep("aggregate", [] { Aggregate x; Aggregate y{1}; Aggregate z = copy_of(y); delete new Aggregate(x); });
  sweep("array", [] { Part x[3] = {1}; Part y[2] = {Part(tick(2)), tick(3)}; delete[] new Part[3]{4, 5}; });
  sweep("sealed", [] { Sealed::run(); });
  sweep("handlers", [] { Outer x(6, 0); });
  sweep("arguments", [] { tick(take(1, 2)); });
  sweep("loop", [] { for (const Part& p : {Part(1), Part(2)}) tick(p.id + 10); });
  sweep("captures", [] { Part a(1), b(2); auto f = [=] { return a.id + b.id; }; tick(f()); });
}
