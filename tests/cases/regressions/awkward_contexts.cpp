// std: c++14
// Incomplete types, jumps into branches, local classes and unevaluated operands.
#include <cstdio>
#include <memory>
#include <string>
#include <typeinfo>
#include <vector>

struct Trace {
  int id;
  constexpr Trace(int i) : id(i) {}
  ~Trace() { std::printf("~Trace %d\n", id); }
  explicit operator bool() const noexcept { return id > 0; }
};
int fail(int code) { return code ? throw code : 0; }

struct Hidden;
struct Facade {
  std::string name;
  std::unique_ptr<Hidden> hidden;
  Facade(int);
  ~Facade();
};
struct Owner {
  Facade facade;
  Facade* spare;
  Owner(int code) : facade(0), spare(new Facade(code)) {}
};
struct Hidden {
  Trace trace{1};
};
Facade::Facade(int code) : name(40, 'n'), hidden(new Hidden) { fail(code); }
Facade::~Facade() = default;

#define WHEN(value) if (Trace condition{value}) goto otherwise; else otherwise:
#define EACH(count) for (Trace loop{count}; loop.id > 0; --loop.id)

struct Shape {
  virtual ~Shape() = default;
  static int count;
};
template <class T> auto is_castable(T* p) -> decltype(dynamic_cast<void*>(p), true) { return true; }
bool is_castable(...) { return false; }

template <class... Args> void by_value(Args... args) { fail(sizeof...(args)); }
template <class T> T relay(T value, int code) { return fail(code), value; }

template <class F> void attempt(F function) {
  try {
    function();
  } catch (int code) {
    std::printf("caught %d\n", code);
  }
}

int main() {
  attempt([] { Facade facade(2); });
  attempt([] { Owner owner(2); });
  attempt([] { WHEN(3) fail(condition.id); });
  attempt([] { EACH(4) { fail(loop.id); } });
  attempt([] { by_value(Trace(5), 6, Trace(7)); });
  attempt([] { relay(Trace(8), 0), relay(9, 9); });
  attempt([] {
    struct Local : Shape {
      Trace a{10}, b{fail(11)};
    } local;
  });
  attempt([] {
    struct : Shape {
    } unnamed;
    Shape* shape = &unnamed;
    int number = 0;
    std::printf("%d %d %d\n", typeid(*shape) == typeid(unnamed), is_castable(shape), is_castable(&number));
    std::printf("%s %s %d\n", typeid(++number).name(), typeid(std::vector<std::string>).name(), number);
    switch (number) {
      case 0:
        int unset;
        unset = 12;
        try {
          unset++, fail(1);
        } catch (...) {
          fail(unset);
        }
    }
  });
}
