// std: c++17
// headers: nlohmann
// Each kind of nlohmann/json's errors is caught, and leaves nothing allocated.
#include <nlohmann/json.hpp>

#include "counting.hpp"

using nlohmann::json;

template <class Action> void attempt(Action action) {
  const long before = live_allocations;
  try {
    action();
    std::puts("no error");
  } catch (const json::exception& error) {
    std::printf("%d %s\n", error.id, error.what());
  }
  std::printf("leaked %ld\n", live_allocations - before);
}

int main() {
  const json stock = json::parse(R"({"parts": [{"name": "a washer with a rather long name", "count": 4}]})");
  attempt([] { const json broken = json::parse(R"({"parts": [1, {"a long key, which is on the heap": tru}]})"); });
  attempt([] { const json broken = json::parse("[1e999]"); });
  attempt([&] { stock.at("a key that is missing from the object"); });
  attempt([&] { stock.at("parts").at(7); });
  attempt([&] { stock.at("parts").at(0).at("name").get<int>(); });
  attempt([&] { stock.at("parts").get<std::vector<std::string>>(); });
  attempt([&] { stock.at(json::json_pointer("/parts/first")); });
  attempt([&] { json(stock).erase(json(stock).begin()); });
  attempt([] { json("not UTF-8: \xff, and long enough for the heap").dump(); });
}
