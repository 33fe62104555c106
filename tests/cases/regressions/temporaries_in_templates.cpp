// std: c++11
// One text serves instances in which it is a temporary, a reference or a plain value.
#include <cstdio>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

int budget;
void point() {
  if (--budget == 0) throw 0;
}
struct Item {
  int id;
  Item(int i = 0) : id(i) { point(); }
  Item(const Item& other) : id(other.id + 10) { point(); }
  Item(Item&& other) noexcept : id(other.id + 100) {}
  Item& operator=(const Item&) = default;
  ~Item() { std::printf(" ~%d", id); }
  Item operator+(const Item& other) const { return Item(id + other.id); }
  bool operator<(const Item& other) const { return point(), id < other.id; }
};
Item kept(7);
int look(const Item&) { return point(), 1; }
int look(int) { return point(), 2; }

template <class F> int through(F f) {
  auto&& held = f();
  const auto& again = f();
  return look(f()) + look(held) + look(again);
}
template <class T> T total(T a, T b) { return look(a + b + a + b), a; }
template <class T> struct Box {
  T first, second;
  explicit Box(const T& value) : first(value), second(value + value) {}
};
struct Pinned {
  Item item;
  Pinned(int n) : item(n) {}
  Pinned(const Pinned&) = delete;
  int fail() const { return point(), 0; }
};
struct Top {
  Item item{1};
  virtual ~Top() { std::printf(" ~Top"); }
};
struct Left : virtual Top {
  Item item{2};
  ~Left();
};
Left::~Left() { std::printf(" ~Left"); }
struct Right : virtual Top {
  Item item{3};
};
struct Bottom : Left, Right {
  Item item{4};
};

void sweep(const char* name, const std::function<void()>& job) {
  for (int allowed = 1;; ++allowed) {
    std::printf("%s %d:", name, budget = allowed);
    try {
      job();
      std::puts(" done");
      return;
    } catch (int) {
      std::puts("");
    }
  }
}

int main() {
  sweep("prvalue", [] { through([] { return Item(1); }); });
  sweep("lvalue", [] { through([]() -> Item& { return kept; }); });
  sweep("xvalue", [] { through([]() -> Item&& { return std::move(kept); }); });
  sweep("scalar", [] { through([] { return 1; }); total(1, 2); });
  sweep("chain", [] { total(Item(1), Item(2)); });
  sweep("box", [] { Box<Item> a(1), b(a); Box<int> c(1); });
  sweep("pinned", [] { Pinned(1).fail(); });
  sweep("diamond", [] { Bottom a; Bottom b(a); });
  sweep("containers", [] { std::vector<Item> v{1, 2}; std::map<Item, Item> m{{3, 4}, {5, 6}}; m[7]; v.emplace(v.begin(), 8); });
  sweep("shared", [] { std::shared_ptr<Item> p(new Item(1)); std::function<int()> f = [p] { return look(*p); }; f(); });
}
