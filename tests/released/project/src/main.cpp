#include <stdio.h>

#include <parser.hpp>

struct File {
  explicit File(int id) { if (id < 0) throw id; }
  ~File() { puts("closed"); }
};

int main() {
  int failures = 0;
  try {
    File file(1);
    delete new File(parse('x', failures));
  } catch (char digit) {
    printf("bad digit %c, %d failure\n", digit, failures);
  }
  Leaf leaf;
  printf("%d %d\n", is_leaf(&leaf), dynamic_cast<Leaf*>(static_cast<Node*>(&leaf)) == &leaf);
}
