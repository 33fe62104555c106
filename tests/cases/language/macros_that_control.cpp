// std: c++17
// Macros that write handlers, open loops, and hand their file's name to a class.
#include <cstdio>
#include <typeinfo>
#define FAULTS(X) X(Timeout) X(Refused)
#define DECLARE(name) struct name { virtual ~name() {} };
#define HANDLE(name) catch (const name&) { std::puts(#name); }
#define HANDLE_ALL FAULTS(HANDLE) catch (...) { std::puts("other"); }
#define ON(declaration, action) catch (declaration) { action; }
#define GUARDED(statement) try { statement; } FAULTS(HANDLE)
FAULTS(DECLARE)

struct Item {
  int n;
  Item(int n) : n(n) {}
  ~Item() { std::printf("~%d\n", n); }
  explicit operator bool() const { return n > 0; }
};
#define EACH(variable, count) \
  for (int at = 0, once = 1; at < (count); ++at, once = 1) for (variable = at; once; once = 0)
#define WITH(variable, value) if (variable = value)
#define JOIN_NOW(a, b) a##b
#define JOIN(a, b) JOIN_NOW(a, b)
#define SCOPED(n) Item JOIN(scoped_, __LINE__)(n)
#define REPEAT(count) for (Item turn(count); turn.n > 0; --turn.n) {
#define DONE }

struct Path { Path(const char*) { std::puts("Path"); } ~Path() { std::puts("~Path"); } };
void insist(bool ok, const Path&, Item = 0) { if (!ok) throw Refused(); }
#define INSIST(ok) insist(ok, __FILE__)
#define INSIST_HERE(ok) insist(ok, __func__, __LINE__)
#define NAME_OF(what) typeid(what).name()

int main() {
  try { throw Refused(); } FAULTS(HANDLE)
  try { throw Timeout(); } FAULTS(HANDLE) catch (...) {}
  try { throw 1; } HANDLE_ALL
  try { throw 2; } ON(long, std::puts("long")) ON(int n, std::printf("%d\n", n)) ON(..., throw)
  GUARDED(EACH(Item item, 3) if (item.n == 1) throw Timeout())
  GUARDED(EACH(const Item& item, 3) EACH(int plain, 2) if (item.n + plain == 2) throw Timeout())
  try { WITH(Item item, 5) throw Refused(); } HANDLE_ALL
  try { SCOPED(6); REPEAT(3) if (turn.n == 2) throw Timeout(); DONE } HANDLE_ALL
  GUARDED(INSIST(1 > 2))
  GUARDED(INSIST_HERE(1 > 2))
  struct Late : Timeout {} late;
  Timeout& timeout = late;
  std::printf("%s %s\n", NAME_OF(Refused), NAME_OF(timeout));
}
