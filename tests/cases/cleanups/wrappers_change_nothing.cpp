// std: c++20
// What the translation wraps keeps its overloads, its copies and its lifetime.
#include <initializer_list>
#include <source_location>
#include <type_traits>
#include <utility>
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

static int say(const char* text) { return std::puts(text), step(); }

struct View {
  const Name* name;
  View(const Name& viewed) : name(&viewed) {}
  ~View() { std::printf("~View of %s\n", name->text); }
};
struct Pointing {
  const int* number;
  Pointing(const int& to) : number(&to) {}
  Pointing(Pointing&& other) : number(other.number) { std::puts("Pointing moved"); }
  ~Pointing() { std::printf("~Pointing at %d\n", *number); }
};
struct Nothing {};
struct AtNothing {
  const Nothing* where;
  AtNothing(const Nothing& at) : where(&at) {}
  ~AtNothing() { std::puts("~AtNothing"); }
};
struct Pinned {
  const Pinned* self = this;
  Pinned(int) { step(); }
  Pinned(Pinned&&) = delete;
  ~Pinned() { std::printf("~Pinned %d\n", self == this); }
};
struct Both {
  Name name;
  Pointing pointing;
};
struct Located {
  unsigned line;
  const char* function;
  Located(int, std::source_location at = std::source_location::current()) : line(at.line()), function(at.function_name()) {}
  ~Located() { std::printf("~Located %u %s\n", line, function); }
};
struct Base {
  ~Base() { std::puts("~Base"); }
};
struct Derived : Base {
  Name name;
};
struct Qualified {
  Name name;
  int use() & { return say("lvalue"); }
  int use() && { return say("rvalue"); }
  int use() const&& { return say("const rvalue"); }
  void operator&() const = delete;
  template <class T> void operator,(T&&) const = delete;
};
struct Explicit {
  explicit Explicit(int) { std::puts("explicit"); }
  Explicit(long) { std::puts("implicit"); }
  ~Explicit() { std::puts("~Explicit"); }
};
struct Listed {
  Listed(int, int) { std::puts("two"); }
  Listed(std::initializer_list<int>) { std::puts("list"); }
  Listed(int) { std::puts("one"); }
  ~Listed() { std::puts("~Listed"); }
};

static int views(View, View, int) { return step(); }
static int points(Pointing, int) { return step(); }
static int both(Both, int) { return step(); }
static int pinned(Pinned, Pinned, int) { return step(); }
static int located(const Located&, Located, int) { return step(); }
static int empties(AtNothing, int) { return step(); }
static int sliced(Base, const Base&, int) { return step(); }
static int chosen(const Name&, int) { return say("const reference"); }
static int chosen(Name&&, int) { return say("rvalue reference"); }
static int chosen(const Name&&, int) { return say("const rvalue reference"); }
static int generic(const Name&, long) { return say("converts"); }
template <class T> requires std::is_class_v<std::remove_cvref_t<T>> int generic(T&&, int) { return say("template"); }
static int converted(const Explicit&, Explicit, int) { return step(); }
static int listed(const Listed&, Listed, int) { return step(); }
static const Name constant() { return "constant"; }
static const Qualified constant_qualified() { return {}; }
template <class T> int in_template(T make) { return make().use() + step(); }
template <class T> decltype(auto) member_of(T make) { return step(), make().name.text; }
static int defaults(View = View(Name("default")), int = step()) { return step(); }

int main() {
  sweep("views", [] { views(Name("a"), View("b"), step()); });
  sweep("pointers", [] { points(41 + 1, step()), points({countdown * 0 + 7}, step()); });
  sweep("aggregate", [] { both({"a", 42}, step()), both(Both{.name = "b", .pointing = {43}}, step()); });
  sweep("empty", [] { empties(Nothing{}, step()), empties({{}}, step()); });
  sweep("pinned", [] { pinned(1, Pinned(2), step()), pinned({3}, countdown > 99 ? Pinned(4) : Pinned(5), step()); });
  sweep("location", [] { located(1, 2, step()); });
  sweep("slices", [] { sliced(Derived(), Derived(), step()); });
  sweep("categories", [] { chosen(Name("a"), step()), chosen(constant(), step()), chosen("b", step()), chosen({}, step()); });
  sweep("template rival", [] { generic("a", step()), generic({"b"}, step()), generic(Name("c"), step()); });
  sweep("qualifiers", [] { Qualified().use(), constant_qualified().use(); });
  sweep("qualifiers in a template", [] {
    static Qualified one;
    in_template([] { return Qualified(); }), in_template([]() -> Qualified& { return one; });
    in_template(constant_qualified), member_of(constant_qualified);
  });
  sweep("explicit", [] { converted(1, 2, step()); });
  sweep("lists", [] { listed({1, 2}, {3, 4}, step()), listed(5, 6, step()); });
  sweep("defaults", [] { defaults(); });
}
