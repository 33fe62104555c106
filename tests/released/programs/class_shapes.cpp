// std: c++17
// Templates, aggregates, arrays, private members and awkward names all unwind their finished parts.
#include <cstdio>
#include <initializer_list>
#include "FWExcDef.h"
int budget;
struct Part {
  int id;
  Part() : Part(50) { FW_END_CONSTRUCTOR }
  Part(int i) : id(i) { DETHROW_CONSTRUCTOR;
    if (--budget == 0) FW_THROW(id);
  FW_END_CONSTRUCTOR }
  Part(const Part& other) : Part(other.id + 100) { FW_END_CONSTRUCTOR }
  ~Part() { FW_START_DESTRUCTOR std::printf(" ~%d", id); }
  using T = void;
};
struct Left : Part { DETHROW_BASES(Part) };
struct Right : Part { DETHROW_BASES(Part) };
int tick(int n) { return Part(n).id; }

template <class A, class B> class Both {
  A a; DETHROW_MARK(Both, a)
  B b; DETHROW_MARK_END(Both, decltype(a), decltype(b))

 public:
  Both() = default;
  Both(A x, B y) : a(DETHROW_HOLDING((x, y), x)), b(DETHROW_HOLDING((x, y), DETHROW_AFTER(a, y))) { FW_END_CONSTRUCTOR }
DETHROW_MEMBERS(a, b) };
template <class... Bases> struct Mixed : Bases... {
  Mixed() { DETHROW_CONSTRUCTOR; tick(1); FW_END_CONSTRUCTOR }
DETHROW_MAYBE_POLYMORPHIC(Bases...) };
template <class T> struct Two : Left, DETHROW_MARK_BASES((Two<T>), 1, Left), T {
  Two() { FW_END_CONSTRUCTOR }
DETHROW_MAYBE_POLYMORPHIC(Left, T) DETHROW_MARK_END(Two, Left, T) };
struct Row {
  int first = tick(2);
  DETHROW_MARK_BEFORE(Row, cells, Part) Part cells[2]; DETHROW_MARK(Row, cells)
  Part last{3}; DETHROW_MARK_END(Row, decltype(cells), decltype(last))
  Row() { FW_END_CONSTRUCTOR }
DETHROW_MEMBERS(cells, last) };
struct Aggregate {
  Part a, b;
  int c = DETHROW_AFTER(b, tick(4));
  Part d DETHROW_IF_OMITTED(d, DETHROW_AFTER(b, decltype(d){}));
DETHROW_AGGREGATE(a, b, d) };
class Sealed {
  Part part{5};
  ~Sealed() { FW_START_DESTRUCTOR}
  static void* operator new(decltype(sizeof 0) size) { return ::operator new(size); }
  static void operator delete(void* p) {
    std::printf(" delete");
    ::operator delete(p);
  }

 public:
  static void run() { delete FW_NEW(Sealed, ); }
DETHROW_ACCESS };
struct Outer {
  struct Inner;
  Outer(Part p, int); Outer(DETHROW_ATTEMPT, DETHROW_REFERENCE(Part) p, DETHROW_REFERENCE(int));
  Part a, b;
DETHROW_MEMBERS(a, b) };
Outer::Outer(DETHROW_ATTEMPT, DETHROW_REFERENCE(Part) p, DETHROW_REFERENCE(int)) DETHROW_ATTEMPT_BEGIN : a(DETHROW_AFTER_BASES(0, p)), b(DETHROW_AFTER(a, 7)) { DETHROW_CONSTRUCTOR; tick(8); FW_END_CONSTRUCTOR } DETHROW_ATTEMPT_END Outer::Outer(Part p, int dethrow_argument_2) : Outer((DETHROW_HOLD(p), DETHROW_HANDLERS([&] { FW_TRY { FW_THROW_SAME(); } FW_CATCH_BEGIN FW_CATCH(int, n) { std::printf(" handler %d %d", n, p.id); } FW_CATCH_END })), p, dethrow_argument_2) { FW_END_CONSTRUCTOR }

Aggregate copy_of(const Aggregate& source) { return DETHROW_BUILD_COPY(source); }
int take(Part dethrow_parameter_1, const Part&, Part  dethrow_parameter_3 = DETHROW_DEFAULT((Part), 9)) { DETHROW_PARAMETERS(dethrow_parameter_1, dethrow_parameter_3); return tick(10); }

template <class F> void sweep(const char* name, F function) { DETHROW_PARAMETERS(function);
  FW_VOLATILE(function); for (int allowed = 1;; ++allowed) {
    std::printf("%s %d:", name, budget = allowed);
    FW_TRY {
      function();
      std::puts(" done");
      return;
    } FW_CATCH_BEGIN FW_CATCH(int, id) {
      std::printf(" caught %d\n", id);
    } FW_CATCH_END
  }
}

int main() {
  sweep("template", [] { Both<Part, Part> x(DETHROW_VALUE_AS((Part), 1), DETHROW_VALUE_AS((Part), 2)); DETHROW_GUARD(x); Both<Part, Part> y(x); DETHROW_GUARD(y); Both<Part, Part> z; DETHROW_GUARD(z); Both<int, Part> w; });
  sweep("bases", [] { Two<Right> x; DETHROW_GUARD(x); auto y = x; });
  sweep("pack", [] { Mixed<Left> x; });
  sweep("row", [] { Row x; DETHROW_GUARD(x); Row y = x; });
  sweep("aggregate", [] { Aggregate x = DETHROW_BUILD_DEFAULT(x); DETHROW_GUARD(x); Aggregate y{DETHROW_VALUE_AS((Part), 1)}; DETHROW_GUARD(y); Aggregate z = copy_of(y); DETHROW_GUARD(z); delete FW_NEW(Aggregate, (x)); });
  sweep("array", [] { Part x[3] = {DETHROW_VALUE_AS((Part), 1) , DETHROW_ELEMENT(DETHROW_VALUE_AS((Part), {})), DETHROW_ELEMENT(DETHROW_VALUE_AS((Part), {})) }; DETHROW_GUARD(x); Part y[2] = {DETHROW_VALUE(Part(tick(2))), tick(3)}; DETHROW_GUARD(y); delete[] DETHROW_ADOPT(3, DETHROW_NEW((Part), [3]{DETHROW_VALUE_AS((Part), 4), DETHROW_VALUE_AS((Part), 5) , DETHROW_ELEMENT(DETHROW_VALUE_AS((Part), {})) })); });
  sweep("sealed", [] { Sealed::run(); });
  sweep("handlers", [] { Outer x(6, 0); });
  sweep("arguments", [] { tick(take(DETHROW_VALUE_AS((Part), 1), DETHROW_TEMPORARY_AS((Part), 2))); });
  sweep("loop", [] { {  auto&& dethrow_list_p = {DETHROW_VALUE(Part(1)), Part(2)}; DETHROW_GUARD_LIST(dethrow_list_p); for (const Part& p : dethrow_list_p) tick(p.id + 10); } });
  sweep("captures", [] { Part a(1); DETHROW_GUARD(a); Part b(2); DETHROW_GUARD(b); auto f = [=, DETHROW_CAPTURE(a)] { return a.id + b.id; }; DETHROW_GUARD(f); tick(f()); });
}
