// std: c++17
// When a member's destructor throws, the earlier members and the bases are still destroyed, once.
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
struct Whole : Quiet {
  Quiet first;
  Loud second, third;
  Quiet last;
  Whole() : Quiet(1), first(2), second(3), third(4), last(5) {}
};

int use(const Whole&) { return 0; }
void take(Whole, int) {}
int risky() { return loud_id < 0 ? throw 0 : 0; }

int main() {
  for (loud_id = 2; loud_id <= 4; ++loud_id) {
    for (int form = 0; form < 3; ++form) {
      try {
        Quiet outer(6);
        if (form == 0) Whole local;
        if (form == 1) use(Whole()), risky();
        if (form == 2) take(Whole(), risky());
      } catch (int id) {
        std::printf("caught %d\n", id);
      }
    }
  }
}
