// std: c++20
// The library's compiled throws, type information, threads and C++20's constexpr containers.
#include <algorithm>
#include <any>
#include <array>
#include <cstdio>
#include <deque>
#include <filesystem>
#include <fstream>
#include <functional>
#include <future>
#include <locale>
#include <memory>
#include <regex>
#include <sstream>
#include <string>
#include <thread>
#include <tuple>
#include <unordered_map>
#include <variant>
#include <vector>

int live, budget = -1;
struct Item {
  Item() { enter(); }
  Item(const Item&) { enter(); }
  Item& operator=(const Item&) = default;
  ~Item() { --live; }
  static void enter() {
    if (budget >= 0 && budget-- == 0) throw std::range_error("budget");
    ++live;
  }
};

struct Mine : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Failing : std::streambuf {
  int underflow() override { throw Mine("no input"); }
};

constexpr int sum() {
  std::vector<int> values{1, 2, 3};
  values.push_back(4);
  int total = 0;
  try {
    for (int value : values) total += value;
  } catch (...) {
  }
  return total;
}
static_assert(sum() == 10);

void attempt(const char* name, const std::function<void()>& job) {
  try {
    job();
    std::printf("%s: fine\n", name);
  } catch (const std::exception& error) {
    std::printf("%s: %s, mine %d\n", name, typeid(error).name(), dynamic_cast<const Mine*>(&error) != nullptr);
  }
}

void sweep(const char* name, void (*job)()) {
  int failures = 0;
  for (bool done = false; !done; ++failures) {
    try {
      budget = failures;
      job();
      done = true;
    } catch (const std::range_error&) {
    }
  }
  budget = -1;
  std::printf("%s: %d runs, %d live\n", name, failures, live);
}

int main() {
  attempt("join", [] { std::thread().join(); });
  attempt("locale", [] { std::locale("no such locale"); });
  attempt("size", [] { (void)std::filesystem::file_size("/no/such/file/anywhere/at/all"); });
  attempt("regex", [] { std::regex("(unclosed"); });
  attempt("reserve", [] { std::string().reserve(~0ull); });
  attempt("open", [] { std::ifstream in; in.exceptions(std::ios::failbit); in.open("/no/such/file"); });
  attempt("async", [] { std::async(std::launch::async, [] { throw Mine("far away"); }).get(); });
  attempt("made", [] { std::rethrow_exception(std::make_exception_ptr(Mine("made"))); });
  attempt("buffer", [] { Failing buffer; std::istream in(&buffer); in.get(); std::printf("bad %d\n", in.bad()); });
  attempt("stream", [] { std::stringstream text; std::ostream& out = text; (void)dynamic_cast<std::stringstream&>(out); });
  attempt("target", [] { std::function<int()> f = sum; std::puts(f.target_type().name()); std::puts(std::any(1.0).type().name()); });
  sweep("pair", [] { std::pair<Item, Item> a, b = a; });
  sweep("tuple", [] { std::tuple<Item, int, Item, Item> a, b = a; });
  sweep("array", [] { std::array<Item, 3> a, b = a; std::vector<std::array<Item, 2>> v(2); auto w = v; });
  sweep("unique", [] { auto p = std::make_unique<Item[]>(3); auto q = std::make_shared<Item[]>(2); });
  sweep("deque", [] { std::deque<Item> d(3); d.insert(d.begin() + 1, 2, Item()); });
  sweep("hash", [] { std::unordered_map<int, Item> m{{1, {}}, {2, {}}}; auto n = m; n[3]; });
  sweep("variant", [] { std::variant<int, Item> v = Item(), w = v; std::any a = Item(), b = a; });
  sweep("sort", [] { std::vector<Item> v(4); std::stable_sort(v.begin(), v.end(), [](Item, Item) { return false; }); });
}
