#include <stdio.h>

#include <parser.hpp>
#include "tcuexc.h"
struct File {
  explicit File(int id) { TCU_X_RESET; if (id < 0) /* tcu */ TCU_X_THROW(id); }
  ~File() { puts("closed"); }
};

int main() {
  int failures = 0;
  DETHROW_VOLATILE(failures); TCU_X_TRY {
    File file(1); /* common */ DETHROW_GUARD(file);
    delete /* top */ DETHROW_NEW((File), (parse('x', failures)));
  } DETHROW_CATCH(digit, char) {
    printf("bad digit %c, %d failure\n", digit, failures);
  } TCU_X_END_TRY
  Leaf leaf;
  printf("%d %d\n", is_leaf(&leaf), tcu_rttiDynamicCast<Leaf>(static_cast<Node*>(&leaf)) == &leaf);
}
