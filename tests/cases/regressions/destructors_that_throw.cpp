// std: c++17
// An array's other elements outlive a destructor that throws, and a destructor's handlers run after its parts end.
#include <cstdio>

int loud_id;
struct Quiet {
  int id;
  Quiet(int i) : id(i) {}
  ~Quiet() { std::printf("~Quiet %d\n", id); }
};
struct Loud {
  int id;
  Loud(int i) : id(i) {}
  ~Loud() noexcept(false) {
    std::printf("~Loud %d\n", id);
    if (id == loud_id) throw id;
  }
};
struct Handling : Quiet {
  Quiet member;
  Handling() : Quiet(1), member(2) {}
  ~Handling() noexcept(false) try {
    if (loud_id == 3) throw loud_id;
  } catch (int) {
    std::puts("handler");
  }
};

int main() {
  for (loud_id = 1; loud_id <= 4; ++loud_id) {
    for (int form = 0; form < 2; ++form) {
      try {
        Quiet outer(6);
        if (form == 0) {
          Loud array[3] = {1, 2, 3};
        } else {
          Handling handling;
        }
      } catch (int id) {
        std::printf("caught %d\n", id);
      }
    }
  }
}
