// What the programs of this folder share: a throw at each of their steps in turn.
#include <cstdio>

#include "FWExcDef.h"
#include "tcuexc.h"

static int countdown;

inline void step() {
  if (--countdown == 0) FW_THROW(FW_XException(7));
}

inline void say(const char* what, int id) { std::printf("%s %d\n", what, id); }

inline void throw_at_every_step(const char* name, void (*scenario)()) {
  static int first;
  for (first = 1, countdown = 0; countdown <= 0; ++first) {
    countdown = first;
    say(name, first);
    FW_TRY { scenario(); }
    FW_CATCH_BEGIN
    FW_CATCH_REFERENCE(FW_XException, error) { say("caught", int(error.GetPlatformError())); }
    FW_CATCH_END
  }
}

#define RUN(scenario) throw_at_every_step(#scenario, scenario)

class Odf {
 public:
  FW_DECLARE_AUTO(Odf)
  Odf(int number = 0) : id(number) { step(); say("Odf", id); FW_END_CONSTRUCTOR }
  Odf(const Odf& other) : id(other.id + 100) { step(); say("Odf copy", id); FW_END_CONSTRUCTOR; }
  ~Odf() { FW_START_DESTRUCTOR say("~Odf", id); }
  int id;
};
FW_DEFINE_AUTO(Odf)

class Tcu : protected tcu__Xsc {
 public:
  Tcu(int number = 0) : id(number) { TCU_X_RESET; step(); say("Tcu", id); }
  Tcu(const Tcu& other) : id(other.id + 100) { TCU_X_RESET; step(); say("Tcu copy", id); }
  ~Tcu() { say("~Tcu", id); }
  int id;
};
