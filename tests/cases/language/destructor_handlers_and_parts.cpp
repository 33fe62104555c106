// std: c++17
// A destructor's handlers catch what its members and bases throw, once all of those are destroyed.
#include <cstdio>

int countdown;
int step() { return --countdown == 0 ? throw 0 : countdown; }

struct Loud {
  int id;
  Loud(int i = 0) : id(i) { step(), std::printf(" +%d", id); }
  Loud(const Loud& other) : id(other.id + 100) { step(), std::printf(" +%d", id); }
  ~Loud() { std::printf(" -%d", id); }
};

struct Commit {
  Loud loud;
  Commit(int id = 9) : loud(id) {}
  ~Commit() noexcept(false) { step(); }
};
struct Members {
  Loud first{1};
  Commit second{2};
  Loud third{3};
  Members() {}
  ~Members() noexcept(false) try { step(); } catch (int) { std::printf(" members"); }
};
struct Bases : Commit, Members {
  Commit own{4};
  bool leaves_early;
  explicit Bases(bool early = false) : leaves_early(early) {}
  ~Bases() noexcept(false);
};
Bases::~Bases() noexcept(false) try {
  Loud local(5);
  if (leaves_early) return;
  step();
} catch (const char*) {
  std::printf(" never");
} catch (int id) {
  Loud local(6);
  throw id + 7;
}
struct Quiet {
  Commit only;
  Quiet() {}
  virtual ~Quiet() noexcept(false) try {} catch (long) { std::printf(" never"); }
};
struct Forgiving {
  Loud only{8};
  Forgiving() {}
  ~Forgiving() noexcept(false) try { step(); } catch (int) { if (countdown) return; }
};

void (*const forms[])() = {
    [] { Loud outer(10); Members members; },
    [] { Loud outer(10); Bases bases; },
    [] { Bases bases(true); },
    [] { Members three[3]; },
    [] { Forgiving three[3]; },
    [] { Loud outer(10); delete new Quiet; },
    [] { Members(), step(); },
};

int main() {
  for (auto form : forms)
    for (int failing = 1, done = 0; !done; ++failing) {
      countdown = failing;
      try {
        form();
        done = 1;
      } catch (int id) {
        std::printf(" caught %d", id);
      }
      std::puts("");
    }
}
