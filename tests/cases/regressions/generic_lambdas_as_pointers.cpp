// std: c++17
// Only a conversion to a pointer makes these instances of generic lambdas.
#include <cstdio>

static int countdown;
static int step() {
  if (countdown-- == 0) throw 1;
  return 0;
}

template <class Work> void sweep(const char* title, Work work) {
  for (int point = 0;; ++point) {
    std::printf("%s %d\n", title, countdown = point);
    try {
      work();
      return;
    } catch (int) {
    }
  }
}

struct Held {
  Held() { step(); }
  ~Held() { std::puts("~Held"); }
};
struct Maker {
  Held make() const { return {}; }
};

static void call(void (*function)(const Maker&)) { function(Maker()); }
template <class T> void in_template() {
  call([](const auto& maker) { maker.make(), T(), step(); });
}

int main() {
  sweep("deduced result", [] { call([](const auto& maker) { maker.make(), step(); }); });
  sweep("written result", [] { call([](const auto& maker) -> void { maker.make(), step(); }); });
  sweep("pack", [] { call([](const auto&... makers) { (makers.make(), ...), step(); }); });
  sweep("in a template", in_template<int>);
}
