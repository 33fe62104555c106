// A C++ throw crosses C's cleanups, and a C throw crosses C++ destructors and handlers.
#include <cstdio>

#include "FWExcDef.h"

extern "C" void protect_in_c(void (*callback)());
extern "C" int catch_in_c(void (*callback)());
extern "C" void throw_in_c(int value);

struct Guarded {
  const char* name;
  ~Guarded() { std::puts(name); }
};

struct Automatic {
  FW_DECLARE_AUTO(Automatic)
  explicit Automatic(const char* text) : name(text) { FW_END_CONSTRUCTOR }
  ~Automatic() { FW_START_DESTRUCTOR std::puts(name); }
  const char* name;
};
FW_DEFINE_AUTO(Automatic)

static void throws_in_cpp() {
  Automatic inner("inner");
  FW_THROW(FW_XException(4));
}

static void throws_in_c() {
  Guarded guarded = {"guarded"}; DETHROW_GUARD(guarded);
  FW_TRY { FW_THROW(Guarded{"exception"}); }
  FW_CATCH_BEGIN
  FW_CATCH_NO_INSTANCE(Guarded) {
    FW_TRY { Automatic automatic("automatic"); throw_in_c(5); }
    FW_CATCH_BEGIN
    FW_CATCH_EVERYTHING() { std::puts("wrong handler"); }
    FW_CATCH_END
  }
  FW_CATCH_END
}

int main() {
  FW_TRY { Automatic outer("outer"); protect_in_c(throws_in_cpp); }
  FW_CATCH_BEGIN
  FW_CATCH_REFERENCE(FW_XException, error) { std::printf("C++ caught %ld\n", error.GetPlatformError()); }
  FW_CATCH_END
  std::printf("C caught %d\n", catch_in_c(throws_in_c));
}
