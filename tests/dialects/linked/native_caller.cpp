// Built with the compiler's own exceptions, and with no knowledge of dethrow.
#include <cstdio>
#include <initializer_list>

extern "C" int entry_point(int code);

int main() {
  for (int code : {0, -7, 1}) {
    try {
      throw entry_point(code);
    } catch (int result) {
      std::printf("result %d\n", result);
    }
  }
}
