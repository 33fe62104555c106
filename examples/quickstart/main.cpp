// Two kinds of exception, one of them from the standard library, and a destructor that each must run.
#include <cstdio>
#include <stdexcept>
#include <string>

struct Session {
  Session() { std::puts("open"); }
  ~Session() { std::puts("close"); }
};

int read_port(const char* text) {
  Session session;
  int port = std::stoi(text);
  if (port > 65535) throw std::range_error("too high");
  return port;
}

int main() {
  for (const char* text : {"8080", "70000", "http"}) {
    try {
      std::printf("port %d\n", read_port(text));
    } catch (const std::exception& error) {
      std::printf("%s: %s\n", text, error.what());
    }
  }
}
