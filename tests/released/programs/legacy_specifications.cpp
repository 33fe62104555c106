// std: c++98
// C++98: dynamic exception specifications, and destructors that may throw without saying so.
#include <cstdio>
#include <exception>
#include <string>
#include <vector>
#include "FWExcDef.h"
struct Noisy {
  int id;
  explicit Noisy(int i) : id(i) { FW_END_CONSTRUCTOR }
  ~Noisy() { FW_START_DESTRUCTOR DETHROW_THROWING_DESTRUCTOR;
    std::printf("~Noisy %d\n", id);
    if (id == 3) FW_THROW('d');
  }
};

void translate() { FW_THROW(7); }

void only_int(int kind) throw(int) { DETHROW_THROWS_ONLY(int);
  Noisy local(1); DETHROW_GUARD(local);
  if (kind) FW_THROW(2.5);
  FW_THROW(6);
}

int main() {
  std::set_unexpected(translate);
  for (int kind = 0; kind < 2; ++kind) {
    FW_TRY {
      std::vector<std::string> names(2, DETHROW_TEMPORARY(std::string(40, 'n'))); DETHROW_GUARD(names);
      only_int(kind);
    } FW_CATCH_BEGIN FW_CATCH(int, n) {
      std::printf("int %d\n", n);
    } FW_CATCH_END
  }
  FW_TRY {
    Noisy outer(2); DETHROW_GUARD(outer);
    Noisy inner(3);
  } FW_CATCH_BEGIN FW_CATCH(char, c) {
    std::printf("char %c\n", c);
  } FW_CATCH_END
}
