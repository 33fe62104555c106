// std: c++98
// C++98: dynamic exception specifications, and destructors that may throw without saying so.
#include <cstdio>
#include <exception>
#include <string>
#include <vector>

struct Noisy {
  int id;
  explicit Noisy(int i) : id(i) {}
  ~Noisy() {
    std::printf("~Noisy %d\n", id);
    if (id == 3) throw 'd';
  }
};

void translate() { throw 7; }

void only_int(int kind) throw(int) {
  Noisy local(1);
  if (kind) throw 2.5;
  throw 6;
}

int main() {
  std::set_unexpected(translate);
  for (int kind = 0; kind < 2; ++kind) {
    try {
      std::vector<std::string> names(2, std::string(40, 'n'));
      only_int(kind);
    } catch (int n) {
      std::printf("int %d\n", n);
    }
  }
  try {
    Noisy outer(2);
    Noisy inner(3);
  } catch (char c) {
    std::printf("char %c\n", c);
  }
}
