// A static whose initialiser throws is tried again, and so is the static that was waiting for it.
#include "say.h"

static unsigned attempts;

static unsigned calibrate() {
  say("attempt", ++attempts);
  if (attempts < 3) throw attempts;
  return 4;
}

static unsigned offset() {
  static const unsigned value = calibrate();
  return value;
}

static unsigned gain() {
  static const unsigned value = offset() * 2;
  return value;
}

int main() {
  for (int round = 0; round < 4; ++round) {
    try {
      say("gain", gain());
    } catch (unsigned attempt) {
      say("caught", attempt);
    }
  }
}
