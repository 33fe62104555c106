// Nothing here is exported: the plugin and its host each have their own copy of every type's description.
#include <cstdio>

#include "FWExcDef.h"
#include "tcuexc.h"

struct Shape : tcu_Rtti { TCU_RTTI_DECLARE; };
struct Named : tcu_Rtti { int letters = 6; TCU_RTTI_DECLARE; };
struct Circle : Shape, Named { TCU_RTTI_DECLARE; };
struct Square : Shape { TCU_RTTI_DECLARE; };
inline TCU_RTTI_IMPLEMENT_1(Shape, tcu_Rtti);
inline TCU_RTTI_IMPLEMENT_1(Named, tcu_Rtti);
inline TCU_RTTI_IMPLEMENT_2(Circle, Shape, Named);
inline TCU_RTTI_IMPLEMENT_1(Square, Shape);

struct Lock : protected tcu__Xsc {
  explicit Lock(const char* text) : name(text) { TCU_X_RESET; }
  ~Lock() { std::printf("unlock %s\n", name); }
  const char* name;
};
