// std: c++17
// A class keeps its vtable, and its objects are recognised however they came to be.
#include <cstdio>
#include <typeinfo>

struct Shape { virtual int sides() const { return 0; } };
struct Square : Shape { int sides() const override { return 4; } };
struct Polygon : Shape {
  int count;
  constexpr explicit Polygon(int sides) : count(sides) {}
};
template <class Base> struct Painted : Base {};
struct Drawing { Square frame; Polygon parts[2] = {Polygon(3), Polygon(5)}; };

// No constructor of these ever runs.
Square square;
constexpr Polygon hexagon(6);
Painted<Square> painted;
Drawing drawing;
struct : Shape {} unnamed;

// Their vtables are alike.
namespace {
struct Left : Shape {};
struct Right : Shape {};
}  // namespace

struct Root { virtual ~Root() {} };
void describe(const Root& root);
struct Middle : virtual Root {
  Middle() { describe(*this); }
};
struct Other : virtual Root { int data = 0; };
struct Whole : Other, Middle {};
void describe(const Root& root) { std::printf("%s %d\n", typeid(root).name(), !dynamic_cast<const Middle*>(&root)); }

// A macro pastes the name of one, and another is named like a trait.
#define FAULT(kind) struct kind##Fault : is_retryable, Root {};
struct is_retryable {};
FAULT(Disk)
FAULT(Net)

[[gnu::noinline]] void show(const Shape& shape) {
  const Polygon* polygon = dynamic_cast<const Polygon*>(&shape);
  std::printf("%d %d %d %d %d\n", polygon ? polygon->count : -1, dynamic_cast<const Square*>(&shape) != nullptr,
              typeid(shape) == typeid(Painted<Square>), typeid(shape) == typeid(unnamed), typeid(shape) == typeid(Right));
}

int main() {
  const Shape* shapes[] = {&square, &hexagon, &painted, &drawing.frame, &drawing.parts[1], &unnamed};
  for (const Shape* shape : shapes) show(*shape);
  show(Left());
  show(Right());
  describe(Whole());
  describe(Painted<Whole>());
  describe(NetFault());
  try {
    throw DiskFault();
  } catch (const is_retryable&) {
    std::puts("retry");
  }
}
