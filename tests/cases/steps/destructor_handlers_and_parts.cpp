// std: c++17
// A destructor's handlers catch what its members and bases throw, once all of those are destroyed.

#include "steps.hpp"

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

int main() { fail_each_step(forms); }
