// std: c++17
// Where no edit suits a macro's text, the use is written out, and means what it meant.
#include <cassert>
#include <cstdio>

struct Text {
  Text(const char* text) { std::printf("Text %s\n", text); }
  ~Text() { std::puts("~Text"); }
};
struct Number {
  int value;
  Number(int from) : value(from) { std::printf("Number %d\n", value); }
  ~Number() { std::printf("~Number %d\n", value); }
};
static void fail(const Text&) { throw 1; }
static void fail(const Number&) { throw 2; }
static void fail(double) { throw 3; }
static void report(const Text&, const Number&) { throw 4; }

#define QUOTE_(x) #x
#define QUOTE(x) QUOTE_(x)
#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)
#define VERSION 7
#define TRY(...) try { __VA_ARGS__; } catch (int code) { std::printf("caught %d\n", code); }

#define FAIL(x) fail(x)
#define WHERE(x) report(#x " " QUOTE(VERSION) " " QUOTE(__LINE__), __LINE__)
#define NAMED(type, value) type JOIN(named, __COUNTER__) = value
#define EACH(variable, count) \
  for (int at = 0, once = 1; at < (count); ++at, once = 1) for (variable = at; once; once = 0)
#define LOG(format, ...) (std::printf(format "\n", ##__VA_ARGS__), report(format, __LINE__))
#define NEGATED(x) report(#x, -x)

static int self = 5;
#define self (self + 1)

#define FAULTS(X) X(Timeout) X(Refused)
#define ITEM(name) struct name {};
FAULTS(ITEM)
#undef ITEM

static void meanings() {
  try { FAIL("text"); } catch (int) {}
  try { FAIL(1); } catch (int) {}
  try { FAIL(1.5); } catch (int) {}
  try { FAIL(self); } catch (int) {}
  try { WHERE(a  "b\n" + VERSION); } catch (int) {}
  try {
    WHERE(one /* a comment
               */ two // and another
          three);
  } catch (int) {}
  try { LOG("plain"); } catch (int) {}
  try { LOG("%d %d", 1, 2); } catch (int) {}
  try { NEGATED(-3); } catch (int) {}
  std::printf("line %d\n", __LINE__);
}

static void declarations() {
  TRY(EACH(Number number, 3) if (number.value == 1) throw 5)
  TRY(NAMED(Number, 1); NAMED(Text, "two"); throw __COUNTER__)
}

static void handlers() {
#define ITEM(name) catch (const name&) { std::puts(#name); }
  try { throw Refused(); } FAULTS(ITEM)
#undef ITEM
#define ITEM(name) catch (name) { std::puts("then " #name); }
  try { throw Timeout(); } FAULTS(ITEM) catch (...) {}
}

int main() {
  meanings();
  declarations();
  handlers();
}
