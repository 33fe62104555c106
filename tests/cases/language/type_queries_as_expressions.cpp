// std: c++20
// typeid and dynamic_cast keep their type, dependence and constancy, and evaluate only what they should.
#include <cstdio>
#include <typeinfo>
struct Base {
  constexpr virtual int id() const { return 1; }
  template <class U> U as() const { return U(id()); }
};
struct Other { int pad = 0; constexpr virtual void other() {} };
struct Derived : Other, Base { constexpr int id() const override { return 2; } };
struct Leaf : Derived {};
struct Sibling : Base {};
struct Bits { int few : 3; };
int undefined();

template <class Whole, class Wanted> constexpr bool holds() {
  Whole whole;
  const Base* base = &whole;
  return dynamic_cast<const Wanted*>(base) != nullptr;
}
static_assert(holds<Derived, Derived>() && holds<Leaf, Derived>() && !holds<Derived, Leaf>() && !holds<Sibling, Derived>());
constexpr Leaf leaf;
static_assert(dynamic_cast<const Derived&>(static_cast<const Base&>(leaf)).pad == 0);

template <class To, class From> concept Castable = requires(From from) { dynamic_cast<To>(from); };
static_assert(Castable<Derived*, Base*> && !Castable<Derived*, const Base*> && !Castable<Base&, const Derived&>);
static_assert(!Castable<int*, Base*> && !Castable<void*, Bits*> && Castable<const void*, Base*>);

template <class... T> struct Signature { static constexpr const std::type_info* kinds[] = {&typeid(T)...}; };
constexpr const std::type_info& of_call = typeid(undefined());
extern const std::type_info* const early;
const char* const early_name = early->name();
const std::type_info* const early = &typeid(Sibling);
static_assert(&typeid(leaf) == &typeid(Leaf));
constexpr const std::type_info& of_leaf = typeid(leaf);
static_assert(sizeof(typeid(leaf)) == sizeof(typeid(int)));

Sibling find(const std::type_info&) { return {}; }
template <class T, class Pointer> T fetch(Pointer pointer) {
  auto found = find(typeid(T));
  auto again = find(typeid(*pointer));
  auto* cast = dynamic_cast<Derived*>(pointer);
  return found.as<T>() + again.as<T>() + cast->as<T>();
}

template <class Query> void ask(Query query) {
  try {
    std::puts(query().name());
  } catch (const std::bad_typeid&) {
    std::puts("null");
  }
}

int main() {
  Derived derived;
  Base *base = &derived, *none = nullptr;
  Bits bits{};
  int looks = 0;
  std::printf("%s %s %s\n", Signature<int, Derived>::kinds[0]->name(), of_call.name(), early_name);
  std::printf("%d %d\n", *Signature<int, Derived>::kinds[1] == typeid(*base), Signature<Derived>::kinds[0] == &typeid(*base));
  std::printf("%s %s\n", typeid(undefined()).name(), typeid(bits.few).name());
  std::printf("%s ", typeid(++looks, *base).name());
  std::printf("%s %d\n", typeid(++looks, bits).name(), looks);
  ask([&]() -> auto& { return typeid(*none); });
  ask([&]() -> auto& { return typeid((*none)); });
  ask([&]() -> auto& { return typeid(none[0]); });
  ask([&]() -> auto& { return typeid(base[0]); });
  std::printf("%ld\n", fetch<long>(base));
}
