#include <cstdio>

#include "wrapper.hpp"

struct Console : Log {
  void note(const std::string& text) override { std::printf("note: %s\n", text.c_str()); }
  void error(const std::string& text) override { std::printf("error: %s\n", text.c_str()); }
};

int main() {
  Console console;
  for (const char* text : {"3 1 4", "3 x", "3 -1"}) {
    if (const std::optional<std::vector<int>> heights = load_level(text, console))
      std::printf("a level of %zu columns\n", heights.value().size());
  }
}
