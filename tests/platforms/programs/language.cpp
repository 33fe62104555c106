// std: c++17
// Kept and nested exceptions, a retried static, type names, a large exception and a full heap.
#include <cstdio>
#include <exception>
#include <new>
#include <stdexcept>
#include <typeinfo>

namespace shapes {
struct Shape {
  virtual ~Shape() = default;
};
template <class, class> struct Pair : Shape {};
}  // namespace shapes

namespace {
struct Counted {
  static inline int live = 0;
  int number;
  explicit Counted(int value) : number(value) { ++live; }
  Counted(const Counted& other) : number(other.number) { ++live; }
  ~Counted() { --live; }
};

void keep() {
  std::exception_ptr kept[12];
  for (int i = 0; i < 12; ++i) try {
      throw Counted(i);
    } catch (...) {
      kept[i] = std::current_exception();
    }
  kept[0] = std::make_exception_ptr(Counted(100));
  int sum = 0;
  for (const std::exception_ptr& each : kept) try {
      std::rethrow_exception(each);
    } catch (const Counted& counted) {
      sum += counted.number;
    }
  std::printf("sum %d, live %d\n", sum, Counted::live);
}

void nest(int depth) try {
  if (depth == 0) throw std::logic_error("innermost");
  nest(depth - 1);
} catch (...) {
  std::throw_with_nested(std::runtime_error("outer"));
}

int depth_of(const std::exception& error) try {
  std::rethrow_if_nested(error);
  return 0;
} catch (const std::exception& inner) {
  return 1 + depth_of(inner);
}

int port() {
  static int attempts;
  static const int number = ++attempts == 1 ? throw attempts : 80;
  return number;
}

struct Report {
  int code;
  char text[900];
};

// Each level has a record while it is being built, which is more than firmware has blocks.
template <int Depth> struct Layer : virtual Counted {
  Layer() : Counted(Depth) {}
  Counted own{Depth};
  Layer<Depth - 1> inner;
};
template <> struct Layer<0> {
  Layer() { throw 0; }
};

void* volatile memory;
int calls_of_handler;

void exhaust() {
  volatile std::size_t huge = std::size_t(-1) / 16 * 7 + (sizeof huge == 4 ? std::size_t(1) << 31 : 0);
  std::printf("no handler %d\n", std::get_new_handler() == nullptr);
  memory = ::operator new(huge, std::nothrow);
  std::printf("nothrow %d\n", memory == nullptr);
  std::set_new_handler([] {
    if (++calls_of_handler == 2) std::set_new_handler(nullptr);
  });
  try {
    memory = ::operator new[](huge);
  } catch (const std::bad_alloc& error) {
    std::printf("%s after %d calls\n", error.what(), calls_of_handler);
  }
}
}  // namespace

int main() {
  keep();
  std::printf("live %d\n", Counted::live);
  try {
    nest(5);
  } catch (const std::exception& error) {
    std::printf("depth %d\n", depth_of(error));
  }
  for (int i = 0; i < 2; ++i) try {
      std::printf("port %d\n", port());
    } catch (int) {
      std::puts("retry");
    }
  shapes::Pair<shapes::Shape, shapes::Shape*> pair;
  const shapes::Shape& shape = pair;
  std::printf("%s %s %s\n", typeid(shape).name(), typeid(const char*).name(), typeid(Counted).name());
  try {
    throw Report{7, "sensor"};
  } catch (const Report& report) {
    std::printf("%d %s\n", report.code, report.text);
  }
  try {
    Layer<7> layers;
  } catch (int) {
    std::printf("layers left %d\n", Counted::live);
  }
  exhaust();
}
