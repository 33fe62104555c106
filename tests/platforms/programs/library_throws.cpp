// std: c++17
// What the standard library throws reaches the handler for its type, and leaves nothing allocated.
#include <any>
#include <array>
#include <bitset>
#include <functional>
#include <locale>
#include <map>
#include <memory>
#include <optional>
#include <sstream>
#include <string>
#include <typeinfo>
#include <variant>
#include <vector>

#include "counting.hpp"

template <class Expected, class Action> void expect(const char* name, Action action) {
  const long before = live_allocations;
  try {
    action();
    std::printf("%s: no throw\n", name);
  } catch (const Expected& error) {
    const std::exception& base = error;
    std::printf("%s: caught, as base %d, has text %d\n", name, dynamic_cast<const Expected*>(&base) == &error,
                base.what()[0] != 0);
  } catch (...) {
    std::printf("%s: another type\n", name);
  }
  std::printf("leaked %ld\n", live_allocations - before);
}

struct Unlucky {
  static inline int copies = 0;
  std::unique_ptr<int> held = std::make_unique<int>();
  Unlucky() = default;
  Unlucky(const Unlucky&) {
    if (++copies == 3) throw std::range_error("third");
  }
};

struct Thousands : std::numpunct<char> {
  std::string do_grouping() const override { return "\3"; }
};

struct Missing : std::locale::facet {
  static inline std::locale::id id;
};

int main(int count, char**) {
  std::istringstream numbers("1");
  numbers >> count;
  std::printf("read %d, bad %d\n", count, numbers.bad());
  std::ostringstream grouped;
  grouped.imbue(std::locale(grouped.getloc(), new Thousands));
  grouped << 1234567;
  std::printf("%s, has facet %d\n", grouped.str().c_str(), std::has_facet<Thousands>(grouped.getloc()));
  const std::string text(40, 'x');
  expect<std::out_of_range>("array", [&] { (void)std::array<int, 2>{}.at(count + 5); });
  expect<std::logic_error>("vector", [&] { (void)std::vector<int>(3).at(count + 5); });
  expect<std::out_of_range>("map", [&] { (void)std::map<int, int>{{1, 2}}.at(7); });
  expect<std::out_of_range>("substr", [&] { (void)std::string(text).substr(99); });
  expect<std::length_error>("reserve", [&] { std::vector<int>().reserve(std::size_t(-1)); });
  expect<std::out_of_range>("list", [&] { std::vector<std::string> words{text, text, text.substr(99)}; });
  expect<std::invalid_argument>("stoi", [&] { std::stoi(std::string(text)); });
  expect<std::out_of_range>("stoi, large", [&] { std::stoi("99999999999"); });
  expect<std::out_of_range>("stod", [&] { std::stod("1e9999"); });
  expect<std::invalid_argument>("bitset", [&] { std::bitset<8> bits(text); });
  expect<std::bad_function_call>("function", [&] { std::function<void()>()(); });
  expect<std::bad_optional_access>("optional", [&] { (void)std::optional<int>().value(); });
  expect<std::bad_variant_access>("variant", [&] { std::get<1>(std::variant<int, char>()); });
  expect<std::bad_cast>("any", [&] { std::any_cast<int>(std::any(text)); });
  expect<std::bad_weak_ptr>("weak", [&] { std::shared_ptr<int> shared{std::weak_ptr<int>()}; });
  expect<std::bad_cast>("facet", [&] { (void)std::use_facet<Missing>(std::locale()); });
  expect<std::range_error>("copy", [&] {
    std::vector<Unlucky> first(4);
    std::vector<Unlucky> second(first);
  });
  expect<std::ios_base::failure>("stream", [&] {
    std::istringstream in(text);
    in.exceptions(std::ios::failbit);
    in >> count;
  });
  try {
    (void)text.at(77);
  } catch (const std::exception& error) {
    std::printf("%d %s\n", typeid(error) == typeid(std::out_of_range), typeid(error).name());
  }
  std::size_t used = 0;
  const long number = std::stol("ff!", &used, 16);
  std::printf("%ld %d\n", number, int(used));
}
