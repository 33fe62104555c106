// std: c++17
// Every instance is translated, however it came to be instantiated.
#include <cstdio>

struct Noisy {
  explicit Noisy(int) { std::puts("make"); }
  ~Noisy() { std::puts("drop"); }
};
static void fail(const Noisy&) { throw 1; }

struct Task {
  virtual void run() = 0;
};
template <class T> struct Worker : Task {
  void run() override { fail(T(1)); }
  struct Nested {
    static void run();
  };
};
template <class T> void Worker<T>::Nested::run() { fail(T(2)); }
template struct Worker<Noisy>;

template <class T> void free_function() { fail(T(3)); }
template void free_function<Noisy>();

template <class T> void only_by_address() { fail(T(4)); }
template <class T> void (*const variable)() = only_by_address<T>;

template <class T> struct WithFriend {
  friend void found_by_argument(WithFriend) { fail(T(5)); }
};

template <class Work> void attempt(Work work) {
  try {
    work();
  } catch (int) {
    std::puts("caught");
  }
}

int main() {
  attempt([] { static_cast<Task&&>(Worker<Noisy>()).run(); });
  attempt(Worker<Noisy>::Nested::run);
  attempt(free_function<Noisy>);
  attempt(variable<Noisy>);
  attempt([] { found_by_argument(WithFriend<Noisy>()); });
}
