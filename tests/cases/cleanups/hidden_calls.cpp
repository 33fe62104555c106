// std: c++20
// Calls and objects that no token of the source names.
#include <compare>
#include <cstdlib>
#include <initializer_list>
#include <tuple>
#include <cstdio>

static int countdown;
static int step() {
  if (countdown-- == 0) throw 1;
  return 0;
}

struct Name {
  const char* text;
  Name(const char* from = "none") : text(from) { step(), std::printf("Name %s\n", text); }
  Name(const Name& other) : text(other.text) { step(), std::printf("copy %s\n", text); }
  Name(Name&& other) noexcept : text(other.text) { std::printf("move %s\n", text); }
  Name& operator=(const Name& other) { return step(), text = other.text, *this; }
  ~Name() { std::printf("~Name %s\n", text); }
  friend bool operator<(const Name& a, const Name& b) { return step(), *a.text < *b.text; }
  friend bool operator==(const Name& a, const Name& b) { return step(), *a.text == *b.text; }
  friend Name operator+(Name a, const Name&) { return step(), a; }
};

template <class Work> void sweep(const char* title, Work work) {
  for (int point = 0;; ++point) {
    std::printf("%s %d\n", title, countdown = point);
    try {
      work();
      return;
    } catch (int) {
    }
  }
}

struct Target {
  int value = 0;
  int work() { return step(); }
};
struct Inner {
  Name name{"inner"};
  Target* operator->() { static Target one; return step(), &one; }
};
struct Outer {
  Name name{"outer"};
  Inner operator->() { return step(), Inner(); }
};
struct Handle {
  Outer operator->() const { return {}; }
  Name operator[](const Name& key) const { return key; }
  Name operator*() const { return "star"; }
  Name operator++(int) { return "old"; }
  Name operator->*(int) { return "arrow star"; }
};
template <class T> int through(T handle) { return handle->work(); }

struct Ranked {
  std::strong_ordering operator<=>(const Name&) const { return step() <=> 0; }
  bool operator==(const Name&) const { return step(); }
};
struct Verdict {
  Verdict(bool value) { std::printf("Verdict %d\n", value); }
  ~Verdict() { std::puts("~Verdict"); }
};
static int judge(const Verdict&) { return step(); }

Name operator""_name(const char* text, std::size_t) { return text; }

using Function = int (*)(const Name&, Name);
struct Surrogate {
  Name name{"surrogate"};
  operator Function() const { return [](const Name&, Name) { return step(); }; }
};

struct Shape {
  virtual int operator()() { return 0; }
  virtual int operator[](int) { return 0; }
  virtual operator int() { return 0; }
  virtual Shape& operator=(const Shape&) { return *this; }
};
struct Throwing : Shape {
  int operator()() override { return step(); }
  int operator[](int) override { return step(); }
  operator int() override { return step(); }
  Shape& operator=(const Shape&) override { return step(), *this; }
};
struct HasShape {
  Shape shape;
};
static void virtuals(Shape& shape) {
  { Name a("call"); shape(); }
  { Name a("index"); shape[0]; }
  { Name a("conversion"); int n = shape; (void)n; }
  { Name a("assignment"); shape = Shape(); }
  { Name a("written out"); shape.operator()(); }
  { Name a("member pointer"); (shape.*&Shape::operator())(); }
}

struct Pair {
  template <int I> Name get() const noexcept { return std::move(names[I]); }
  mutable Name names[2] = {"first", "second"};
};
template <> struct std::tuple_size<Pair> : std::integral_constant<std::size_t, 2> {};
template <std::size_t I> struct std::tuple_element<I, Pair> { using type = Name; };
template <class T> void bind_in_template() { const auto& [a, b] = T(); step(); }

static int quiet() { return 0; }
static int (*pick(bool))() { return step; }
template <auto F> int call() { Name a("argument"); return F(); }
template <class T, int (T::*F)()> int call_member() { Name a("member"); return (T().*F)(); }

static int compare(const void*, const void*) { return step(); }
struct Assigned {
  Name a, b;
};
struct Compared {
  Name a, b;
  bool operator==(const Compared&) const = default;
};
struct Deleter {
  static void operator delete(void* memory) { std::puts("delete"), std::free(memory); }
  static void* operator new(std::size_t size) { return step(), std::malloc(size); }
};
static void release(int*) { std::puts("release"); }
static int variadic(const Name&, ...) { return step(); }
static int listed(std::initializer_list<Name>, const Name& = "default") { return step(); }

int main() {
  sweep("arrows", [] { Handle()->work(), through(Handle()), Outer()->work(); });
  sweep("operators", [] { Handle h; h["key"], *h, h++, h->*1, step(); });
  sweep("rewritten", [] { judge(Ranked() < "a"), judge("b" <= Ranked()), judge("c" != Ranked()); });
  sweep("literal", [] { "a"_name + "b"_name, step(); });
  sweep("surrogate", [] { Surrogate()("a", "b"); });
  sweep("virtuals", [] { Throwing shape; virtuals(shape); });
  sweep("bindings", [] { auto [a, b] = Pair(); step(), bind_in_template<Pair>(); });
  sweep("bindings in a condition", [] { if (auto [a, b] = Pair(); step()) {} else step(); });
  sweep("callee is a result", [] { Name a("held"); pick(true)(); });
  sweep("callee is chosen", [] { Name a("held"); (countdown > 99 ? quiet : step)(); });
  sweep("template arguments", [] { call<quiet>(), call<step>(), call_member<Target, &Target::work>(); });
  sweep("generic lambda", [] {
    int (*pointer)(Name) = [](auto name) { auto copy = name; return step(); };
    pointer("a");
  });
  sweep("bsearch", [] { Name a("held"); int n = 0; (void)std::bsearch(&n, &n, 1, sizeof n, compare); });
  sweep("implicit assignment", [] { Assigned a; a = Assigned{"a", "b"}; a = a; });
  sweep("defaulted comparison", [] { (void)(Compared() == Compared{"a", "b"}); });
  sweep("allocation function", [] { Name a("held"); delete new Deleter; });
  sweep("cleanup attribute", [] { Name a("held"); int n __attribute__((cleanup(release))) = 0; Name b("after"); step(); });
  sweep("ellipsis and defaults", [] { variadic("a", step()), listed({"b", "c"}); });
  sweep("statement expression", [] { variadic("a", ({ Name inner("inner"); step(); })); });
  sweep("omitted middle", [] { (void)((Name("a"), step()) ?: step()); });
  sweep("casts", [] { (void)(Name) "a", static_cast<const Name&>("b"), (void)Name{}, step(); });
  sweep("member of a temporary", [] { std::printf("%s %d\n", Assigned{"a"}.a.text, step()); });
  sweep("switch", [] { switch (Name a("init"); variadic("condition")) default: step(); });
}
