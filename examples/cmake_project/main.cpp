#include <cstdio>

#include "settings.hpp"

int main() {
  const char* const samples[] = {
      R"({"host": "example.org", "port": 8080})",
      R"({"host": "example.org", "port": })",
      R"({"host": "example.org"})",
      R"({"host": "example.org", "port": "http"})",
      R"({"host": "example.org", "port": 70000})",
  };
  for (const char* sample : samples) {
    try {
      const Settings settings = read_settings(sample);
      std::printf("%s:%d\n", settings.host.c_str(), settings.port);
    } catch (const BadSettings& error) {
      std::printf("rejected: %s\n", error.what());
    }
  }
}
