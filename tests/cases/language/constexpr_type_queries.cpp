// std: c++20
// What no constant expression may ask of a dynamic type, a constexpr function can still ask at run time.
#include <cstdio>
#include <typeinfo>

struct Shape { virtual void draw() const {} };
struct Named {};
struct Circle : Shape, Named {};

constexpr bool is_named(const Shape& shape) { return dynamic_cast<const Named*>(&shape); }
constexpr const std::type_info* type_of(const Shape& shape) { return &typeid(shape); }
constexpr const std::type_info* type_of(const Shape* shape) { return &typeid(*shape); }

int main() {
  Circle circle;
  std::printf("%d %d %d\n", is_named(circle), *type_of(circle) == typeid(Circle), *type_of(&circle) == typeid(Shape));
}
