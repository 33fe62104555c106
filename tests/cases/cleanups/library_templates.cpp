// std: c++20
// The standard library's templates destroy what they copy, convert and hold, wherever the throw comes.
#include <algorithm>
#include <any>
#include <array>
#include <deque>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <ranges>
#include <set>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>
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

struct Two {
  Two(Name, Name) { step(); }
};
struct Holder {
  Holder(const Name&) { step(); }
};
struct Plain {
  Name first, second;
};
static void take(Name, Name) { step(); }
static Name named(const char* text) { return text; }
template <class... F> struct Overloaded : F... { using F::operator()...; };
template <class... F> Overloaded(F...) -> Overloaded<F...>;

static const char* texts[] = {"b", "a", "c"};

static void algorithms() {
  sweep("accumulate", [] { std::accumulate(texts, texts + 2, Name("sum")); });
  sweep("accumulate with", [] { std::accumulate(texts, texts + 2, Name("sum"), [](Name a, Name b) { return a + b; }); });
  sweep("find", [] { (void)std::find(texts, texts + 3, Name("a")); });
  sweep("count_if", [] { (void)std::count_if(texts, texts + 2, [](const Name&) { return step(); }); });
  sweep("sort", [] {
    std::vector<Name> all(texts, texts + 3);
    std::sort(all.begin(), all.end(), [](Name a, Name b) { return a < b; });
  });
  sweep("sort converts", [] {
    const char* own[] = {"b", "a"};
    std::sort(own, own + 2, [](const Name& a, const Name& b) { return a < b; });
  });
  sweep("transform", [] {
    std::vector<Name> all;
    std::transform(texts, texts + 2, std::back_inserter(all), named);
    std::copy(texts, texts + 1, std::back_inserter(all));
  });
  sweep("transform two", [] {
    Name all[2];
    std::transform(texts, texts + 2, texts + 1, all, std::plus<Name>());
  });
  sweep("fill", [] {
    Name all[2];
    std::fill(all, all + 2, "x"), std::generate(all, all + 2, [] { return named("y"); });
  });
  sweep("lower_bound", [] {
    Name all[] = {"a", "b"};
    (void)std::lower_bound(all, all + 2, "b");
  });
  sweep("minmax", [] { (void)std::max({Name("a"), Name("b")}), (void)std::min<Name>("a", "b"); });
  sweep("views", [] {
    for (const Name& each : texts | std::views::transform(named) | std::views::filter([](Name) { return !step(); }))
      (void)each, step();
  });
  sweep("ranges", [] { std::ranges::for_each(texts, [](const Name&) { step(); }, named); });
}

static void callables() {
  sweep("invoke", [] { std::invoke(take, "a", "b"); });
  sweep("invoke copies", [] {
    Name a("a"), b("b");
    std::invoke(take, a, b), std::ref(take)(a, "c");
  });
  sweep("function by value", [] { std::function<void(Name, Name)>{take}("a", "b"); });
  sweep("function copies", [] { std::function<void(const Name&, const Name&)>{take}("a", "b"); });
  sweep("function's result", [] { std::function<Holder()>{[] { return named("a"); }}(); });
  sweep("bind", [] { std::bind(take, Name("a"), std::placeholders::_1)(Name("b")); });
  sweep("bind_front", [] { std::bind_front(take, "a")("b"); });
  sweep("not_fn", [] { std::not_fn([](const Name&) { return step(); })("a"); });
  sweep("make_from_tuple", [] { std::make_from_tuple<Two>(std::tuple("a", "b")); });
  sweep("visit", [] {
    std::variant<const char*, int> either = "a";
    std::visit(Overloaded{[](const Name&) { step(); }, [](int) {}}, either);
  });
  sweep("visit two", [] {
    std::variant<Name> a("a"), b("b");
    std::visit(take, a, b);
  });
}

static void containers() {
  sweep("pair", [] { std::pair<Holder, Name> both(std::piecewise_construct, std::tuple("a"), std::tuple("b")); });
  sweep("tuple", [] { std::tuple<Name, Name> both("a", "b"), copy = both; std::tuple_cat(both, copy); });
  sweep("array", [] { std::array<Name, 2> both{"a", "b"}, copy = both; std::make_unique<std::array<Name, 2>>(copy); });
  sweep("aggregate", [] { std::make_unique<Plain>("a", "b"); });
  sweep("aggregates", [] { std::vector<Plain> all; all.emplace_back("a", "b"), all.push_back(all[0]); });
  sweep("list", [] { std::list<Two>().emplace_back("a", "b"), std::deque<Holder>().emplace_front("c"); });
  sweep("map", [] {
    std::map<Name, Holder> table;
    table.emplace("a", Name("b")), table.try_emplace("c", "d"), table.try_emplace("f", Name("g"));
    table.insert_or_assign("a", Name("e"));
  });
  sweep("set", [] { std::set<Name, std::less<>> all{"a", "b"}; (void)all.find("b"), all.insert(texts, texts + 3); });
  sweep("optional", [] {
    std::optional<Holder> maybe(std::in_place, "a");
    (void)std::optional<Name>().value_or("b"), std::make_optional<Two>("c", "d");
  });
  sweep("any", [] { std::make_any<Holder>("a"), std::any_cast<Name>(std::any(Name("b"))); });
  sweep("exchange", [] { Name name; std::exchange(name, "a"); });
}

int main() {
  algorithms();
  callables();
  containers();
}
