// std: c++17
// Handlers for functions and pointers to members, with attributes, and for classes that convert to anything.
#include <cstdio>
#define UNUSED __attribute__((unused))
#define NOTHING
struct Error { int code; };
struct Door {
  void open() noexcept { std::puts("opened"); }
  void look() const& noexcept { std::puts("looked"); }
  void slam() { std::puts("slammed"); }
};
void say(const char*, ...) noexcept { std::puts("said"); }
void shout(int, ...) { std::puts("shouted"); }
using Action = void();

struct Cell {
  int n;
  explicit Cell(int n) : n(n) {}
  ~Cell() { std::printf("~Cell %d\n", n); }
  template <class T> operator T() const { return T(n); }
  void operator&() const = delete;
  template <class T> void operator,(T&&) const = delete;
};
struct Changing {
  ~Changing() { std::puts("~Changing"); }
  template <class T> operator T() { return T(1); }
};
void fail(Cell, Changing) { throw 7; }

template <class Thrown> void sort(Thrown thrown) {
  Door door;
  try {
    throw thrown;
  } catch (Action& action) {
    action();
  } catch (int (&)[2]) {
    std::puts("no exception is an array");
  } catch (void (Door::*action)()) {
    (door.*action)();
  } catch (void (Door::*action)() const&) {
    (door.*action)();
  } catch (void (*function)(const char*, ...)) {
    function("");
  } catch (void function(int, ...)) {
    function(0);
  } catch ([[maybe_unused]] const Error& error) {
    std::printf("error %d\n", error.code);
  } catch (const long UNUSED& number) {
    std::printf("long %ld\n", number);
  } catch (UNUSED short NOTHING) {
    std::puts("short");
  } catch (const char* text [[maybe_unused]]) {
    std::puts(text);
  } catch (double (real)) {
    std::printf("%g\n", real);
  } catch (Cell cell) {
    std::printf("cell %d\n", cell.n);
  }
}

int main() {
  sort(&Door::open);
  sort(&Door::slam);
  sort(&Door::look);
  sort(&say);
  sort(&shout);
  sort(Error{3});
  sort(4L);
  sort(short(5));
  sort("text");
  sort(2.5);
  sort(Cell(6));
  try {
    Cell cell(3);
    const Cell fixed(4);
    Changing changing;
    if (Cell tested(5); long(tested)) fail(Cell(long(cell) + long(fixed)), changing);
  } catch (int e) {
    std::printf("caught %d\n", e);
  }
}
