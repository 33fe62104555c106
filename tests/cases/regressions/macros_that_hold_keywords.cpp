// std: c++17
// Macros may stand for a keyword, hold part of a try block, declare variables or stringify what is translated.
#include <cassert>
#include <cstdio>
#include <string>
#include <typeinfo>

struct Trace {
  int id;
  Trace(int i) : id(i) {}
  ~Trace() { std::printf("~Trace %d\n", id); }
  int fail() const { throw id; }
};
struct Base {
  virtual ~Base() {}
};
struct Derived : Base {};

#define TRY try
#define CATCH(declaration) catch (declaration)
#define CATCH_REST catch (...)
#define THROW throw
#define RAISE(code) throw(code)
#define FAIL throw Trace
#define CAST dynamic_cast
#define BEGIN_GUARDED try {
#define END_GUARDED } catch (int n) { std::printf("guarded %d\n", n); }
#define ON_INT } catch (int n) {
#define DONE }
#define JOIN_NOW(a, b) a##b
#define JOIN(a, b) JOIN_NOW(a, b)
#define SCOPED(id) Trace JOIN(scoped_, __LINE__)(id);
#define NAMED(name, id) Trace name(id); name.fail()
#define PRINT(text, value) std::printf("%s = %d\n", text, value)
#define SHOW(expression) PRINT(#expression, expression)
#define SHOW_ALL(...) SHOW((__VA_ARGS__))
#define ATTEMPT(statement) do { try { statement; } catch (int n) { std::printf("%s: %d\n", #statement, n); } } while (0)

int pick(bool good) { return good ? 1 : RAISE(2); }

int main() {
  TRY { SCOPED(1) THROW 10; } CATCH(const char*) {} CATCH(int n) { std::printf("%d\n", n); }
  TRY { TRY { FAIL(2); } CATCH_REST { THROW; } } CATCH(const Trace& t) { std::printf("trace %d\n", t.id); }
  BEGIN_GUARDED NAMED(named, 3); END_GUARDED
  BEGIN_GUARDED pick(false); ON_INT std::printf("on int %d\n", n); DONE
  Derived derived;
  Base* base = &derived;
  assert(dynamic_cast<Derived*>(base));
  SHOW(CAST<Derived*>(base) != nullptr);
  SHOW_ALL(0, typeid(*base) == typeid(Derived));
  int changed = 0;
  ATTEMPT(changed = 5; Trace(4).fail());
  ATTEMPT(Trace local(6); throw std::string("ab").size() == 2 ? 7 : 8);
  std::printf("changed %d at line %d\n", changed, __LINE__);
}
