// std: c++11
// typeid gives the dynamic type of polymorphic objects and the static type of everything else.
#include <cstdio>
#include <typeinfo>
#include "FWExcDef.h"
struct Poly {
  virtual ~Poly() { FW_START_DESTRUCTOR}
DETHROW_POLYMORPHIC_ROOT };
struct PolyChild : Poly { DETHROW_POLYMORPHIC(Poly) };
struct Plain {};
struct PlainChild : Plain { DETHROW_BASES(Plain) };

void show(const char* label, bool same) { std::printf("%s: %d\n", label, same); }

int main() {
  PolyChild poly_child;
  PlainChild plain_child;
  Poly& poly = poly_child;
  Plain& plain = plain_child;
  show("polymorphic is child", DETHROW_TYPEID_OF(poly) == FW_TYPEID_FROM_TYPE(PolyChild));
  show("polymorphic is base", DETHROW_TYPEID_OF(poly) == FW_TYPEID_FROM_TYPE(Poly));
  show("plain is base", DETHROW_TYPEID_OF(plain) == FW_TYPEID_FROM_TYPE(Plain));
  show("pointer is static", DETHROW_TYPEID_OF(&poly) == FW_TYPEID_FROM_TYPE(Poly*));
  show("top-level const ignored", FW_TYPEID_FROM_TYPE(const int&) == FW_TYPEID_FROM_TYPE(int));
  show("pointee const kept", FW_TYPEID_FROM_TYPE(const int*) != FW_TYPEID_FROM_TYPE(int*));
  show("expression", DETHROW_TYPEID_OF(1 + 2.0) == FW_TYPEID_FROM_TYPE(double));
}
