// std: c++17
// An argument that a template converts or copies is destroyed by a throw, whatever its other instances do with theirs.
#include <algorithm>
#include <cstdio>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <tuple>
#include <variant>
#include <vector>

static int countdown;
static void step() {
  if (countdown-- == 0) throw 1;
}

struct Name {
  const char* text;
  Name(const char* from) : text(from) { step(), std::printf("Name %s\n", text); }
  Name(const Name& other) : text(other.text) { step(), std::printf("copy %s\n", text); }
  Name(Name&& other) noexcept : text(other.text) { std::printf("move %s\n", text); }
  ~Name() { std::printf("~Name %s\n", text); }
};

class Count {
  int value;

 public:
  Count(int from) : value(from) { step(), std::printf("Count %d\n", value); }
  Count(const Count& other) : value(other.value) { step(); }
  ~Count() { std::printf("~Count %d\n", value); }
};

struct Label {
  operator Name() const { return "label"; }
};

struct ByReference {
  ByReference(const Name&, int = 0) { step(); }
};
struct ByPointer {
  ByPointer(const char*, int = 0) { step(); }
};
struct ByValue {
  ByValue(Name, Count) { step(); }
};
struct Either {
  Either(const Name&) { step(), std::puts("lvalue"); }
  Either(Name&&) { step(), std::puts("rvalue"); }
};
struct Mixed {
  Mixed(const Name&, const char*, const Count&, long) { step(); }
};
struct Wrapped {
  Wrapped(const std::optional<Name>&, const std::function<void()>&) { step(); }
};

static void take(Name, const Count&) { step(); }
struct Server {
  void serve(const Name&, Count) const { step(); }
};

template <class T, class... Arguments> T create(Arguments&&... arguments) {
  return T(std::forward<Arguments>(arguments)...);
}

template <class T> struct Pool {
  template <class Argument> void add(Argument argument) { T made(argument); }
};

struct Whole {
  Whole(Name) { step(); }
  Whole(const Count&) { step(); }
  Whole(Whole&&) { std::puts("move Whole"); }
  ~Whole() { std::puts("~Whole"); }
};
template <class Make> void initialise(Make make) { Whole whole = make(); }

struct Locking {
  struct Lock {
    Name name = "lock";
    const Server* operator->() const { static Server one; return &one; }
  };
  Lock operator->() const { return {}; }
};
template <class Pointer> void call_through(const Pointer& pointer) { pointer->serve("a", 1); }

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

int main() {
  sweep("make_unique", [] { std::make_unique<ByReference>("a"), std::make_unique<ByPointer>("b"); });
  sweep("make_shared", [] { std::make_shared<ByReference>("a", 1), std::make_shared<ByPointer>("b", 2); });
  sweep("by value", [] { std::make_unique<ByValue>("a", 3); });
  sweep("copied and converted", [] {
    Name name("named");
    std::make_unique<ByValue>(name, 3);
    std::make_unique<ByValue>(std::move(name), Count(4));
  });
  sweep("operator", [] { std::make_unique<ByReference>(Label()); });
  sweep("overloads", [] { std::make_unique<Either>("a"); });
  sweep("one type twice", [] { std::make_unique<Mixed>("a", "b", 1, 2); });
  sweep("library's classes", [] { std::make_unique<Wrapped>("a", [] {}); });
  sweep("emplace", [] {
    std::vector<ByReference> all;
    all.emplace_back("a"), all.emplace_back("longer");
    std::optional<ByValue> maybe;
    maybe.emplace("b", 1);
    std::map<int, ByReference> table;
    table.try_emplace(1, "c");
    std::variant<int, ByReference> either;
    either.emplace<ByReference>("d");
  });
  sweep("function", [] {
    std::function<void(const char*, int)> converts = [](Name, Count) { step(); };
    std::function<void(const char*, int)> keeps = [](const char*, int) { step(); };
    converts("a", 1), keeps("b", 2);
    converts = take;
    converts("c", 3);
  });
  sweep("bind", [] { std::bind(take, "a", 1)(), std::bind(&Server::serve, Server(), "b", std::placeholders::_1)(2); });
  sweep("apply", [] { std::apply(take, std::make_tuple("a", 1)); });
  sweep("visit", [] {
    std::variant<const char*, Label> either = "a";
    std::visit([](const Name&) { step(); }, either);
  });
  sweep("for_each", [] {
    const char* texts[] = {"a", "b"};
    std::for_each(texts, texts + 2, [](const Name&) { step(); });
    std::for_each(texts, texts + 2, [](const char*) { step(); });
  });
  sweep("temporary or not", [] { initialise([] { return Count(1); }), initialise([] { return Whole(Count(2)); }); });
  sweep("proxy or not", [] { call_through(Locking()), call_through(std::make_unique<Server>()); });
  sweep("own templates", [] {
    struct Local {
      Local(const Count&) { step(); }
    };
    create<Local>(1), create<ByReference>("a"), create<ByPointer>("b"), create<int>(1);
    Pool<ByReference>().add("a"), Pool<ByPointer>().add("b");
  });
}
