// Five exceptions alive at once, then one that is larger than a block.
#include <dethrow/fatal.hpp>

#include "say.h"

extern "C" void dethrow_print(const char* text) { board_puts(text); }

struct Large {
  unsigned char bytes[100];
};

static void hold(unsigned count) {
  try {
    throw count;
  } catch (unsigned held) {
    say("holding", held);
    if (held < 5) hold(held + 1);
  }
}

int main() {
  dethrow::set_terminate([] { board_puts("terminate handler\n"); });
  hold(1);
  try {
    throw Large{{7}};
  } catch (const Large& large) {
    say("large", large.bytes[0]);
  }
}
