// std: c++17
// What is whole, or allocated, when a destructor throws.
#include <cstdio>
#include <cstdlib>
int blocks;
void* operator new(std::size_t size) { return ++blocks, std::malloc(size); }
void operator delete(void* memory) noexcept { --blocks, std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { operator delete(memory); }

struct Commit {
  int id = 0;
  ~Commit() noexcept(false) {
    std::printf("~Commit %d\n", id);
    if (id == 1) throw id;
  }
};
struct Own : Commit {
  static void* operator new(std::size_t size) { return std::malloc(size); }
  static void operator delete(void* memory, std::size_t size) { std::printf("own %zu\n", size), std::free(memory); }
};
struct Padding { virtual ~Padding() noexcept(false) {} long pad; };
struct Job { virtual ~Job() noexcept(false) {} };
struct Failing : Padding, Job { ~Failing() noexcept(false) { throw 2; } };
struct Receipt {
  explicit Receipt(const Commit& = {}) { std::puts("receipt made"); }
  explicit Receipt(int) { std::puts("receipt made"); }
  Receipt(Receipt&&) { std::puts("receipt moved"); }
  ~Receipt() { std::puts("receipt gone"); }
};
struct Lamp { ~Lamp() { std::puts("lamp off"); } };

Receipt pay(int id) {
  Lamp lamp;
  Commit commit{id};
  if (id == 0) return Receipt(0);
  return Receipt(1);
}

struct Link {
  Lamp lamp;
  ~Link() try { throw 4; } catch (int id) { std::printf("peer %d left\n", id); return; }
};
struct Session : Lamp {
  Lamp second;
  int id;
  explicit Session(int id) : id(id) {}
  ~Session() noexcept(false);
};
Session::~Session() noexcept(false) try {
  if (id) throw id;
} catch (int why) {
  std::printf("session %d\n", why);
  if (why == 5) return;
}

struct Second : Commit {};
template <class Base> struct Chain : Lamp, Base, Second {
  Chain(int own, int second) { Base::id = own, Second::id = second; }
};
struct First { int id; ~First() noexcept(false) { std::printf("~First %d\n", id); if (id == 1) throw id; } };

template <class Work> void attempt(Work work) {
  try { work(); } catch (int id) { std::printf("caught %d, ", id); }
  std::printf("%d blocks\n", blocks);
}

int main() {
  attempt([] { delete new Commit{1}; });
  attempt([] { delete new Commit{0}, throw 3; });
  attempt([] { Commit* none = nullptr; delete none; delete[] none; });
  attempt([] { Own* own = new Own; own->id = 1; delete own; });
  attempt([] { Commit* four = new Commit[4]{{3}, {2}, {1}, {0}}; delete[] four; });
  attempt([] { Job* job = new Failing; delete job; });
  attempt([] { Link link; });
  for (int id = 4; id < 7; ++id) attempt([=] { Lamp lamp; Session session(id % 4 ? id : 0); });
  for (int id = 0; id < 3; ++id) attempt([=] { Chain<First> chain(id, id + 1); });
  attempt([] { pay(0); });
  attempt([] { pay(1); });
  attempt([] { Receipt receipt{Commit{0}}; });
  attempt([] { Receipt receipt{Commit{1}}; });
}
