// std: c++17
// A vector grows without a try block if its element cannot throw. The others in the same program keep theirs.
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <vector>

int blocks, copies_left;

template <class T> struct Counting {
  using value_type = T;
  Counting() = default;
  template <class U> Counting(const Counting<U>&) {}
  T* allocate(std::size_t count) { return ++blocks, static_cast<T*>(std::malloc(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t) { --blocks, std::free(memory); }
  bool operator==(const Counting&) const { return true; }
  bool operator!=(const Counting&) const { return false; }
};

struct Movable {
  int id;
  Movable(int value) : id(value) { if (value < 0) throw value; }
  Movable(Movable&& other) noexcept : id(other.id) {}
  ~Movable() { std::printf("~Movable %d\n", id); }
};

struct Copied {
  int id;
  Copied(int value) noexcept : id(value) {}
  Copied(const Copied& other) : id(other.id) { if (copies_left-- == 0) throw id; }
  ~Copied() { std::printf("~Copied %d\n", id); }
};

template <class Vector> void grow(int last) {
  Vector values;
  copies_left = 2;
  try {
    values.emplace_back(1);
    values.emplace_back(2);
    values.emplace_back(last);
  } catch (int id) {
    std::printf("caught %d with %zu elements in %d blocks\n", id, values.size(), blocks);
  }
}

int main() {
  grow<std::vector<int>>(3);
  grow<std::vector<Movable>>(-3);
  grow<std::vector<Copied>>(3);
  grow<std::vector<Movable, Counting<Movable>>>(-3);
  grow<std::vector<Copied, Counting<Copied>>>(3);
  std::vector<Movable> moved;
  for (int id = 0; id < 3; ++id) moved.push_back(Movable(id));
}
