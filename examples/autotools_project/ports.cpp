#include "ports.hpp"

#include <stdio.h>
#include <stdlib.h>

namespace {
struct Session {
  ~Session() { puts("session closed"); }
};
}  // namespace

int read_port(const char* text) {
  Session session;
  char* end;
  const long port = strtol(text, &end, 10);
  if (*end) throw BadPort{"not a number"};
  return static_cast<int>(port);
}
