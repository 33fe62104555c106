// std: c++17
// A smart pointer that is passed by value is destroyed once, also where Clang leaves that to the callee.
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "counting.hpp"

using Shared = std::shared_ptr<int>;
using Unique = std::unique_ptr<int>;

int fail() { throw 1; }
int quiet(Shared shared) noexcept { return *shared; }
int refuse(Shared, Unique) { return fail(); }
int (*volatile unseen)(Shared, Unique) = refuse;
template <class T> int pass(const T& value, int (*to)(T)) { return to(value) + fail(); }

struct Holder {
  Unique kept;
  int number;
  Holder(Unique given, Shared) : kept(std::move(given)), number(fail()) {}
};

template <class Action> void attempt(const char* name, Action action) {
  const long before = live_allocations;
  {
    const Shared token = std::make_shared<int>(3);
    try {
      action(token);
    } catch (...) {
      std::printf("%s: %ld owners\n", name, token.use_count());
    }
  }
  std::printf("leaked %ld\n", live_allocations - before);
}

int main() {
  attempt("in the callee", [](const Shared& token) { refuse(token, nullptr); });
  attempt("in one that is not seen", [](const Shared& token) { unseen(token, Unique()); });
  attempt("after the call", [](const Shared& token) { return quiet(token) + fail(); });
  attempt("in a constructor", [](const Shared& token) { Holder holder(std::make_unique<int>(), token); });
  attempt("through a function", [](const Shared& token) { std::function<int(Shared, Unique)>{refuse}(token, nullptr); });
  attempt("in a template", [](const Shared& token) { pass<Shared>(token, quiet); });
  attempt("in its other instance", [](const Shared&) {
    pass<std::string>(std::string(40, 'x'), [](std::string) { return 0; });
  });
  attempt("in a container", [](const Shared& token) { std::vector<Shared>{token, token}.at(5); });
}
