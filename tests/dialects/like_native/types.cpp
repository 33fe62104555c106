// Any type can be thrown, the library's classes are caught by their bases, and a boundary yields error codes.
#include <cstdio>
#include <map>
#include <stdexcept>
#include <typeinfo>

#include "FWExcDef.h"
#include "dethrow/boundary.hpp"
#include "tcuexc.h"

struct Undeclared : std::out_of_range {
  Undeclared() : std::out_of_range("undeclared") {}
};

struct Declared : std::runtime_error {
  FW_DECLARE_EXCEPTION(Declared)
  Declared() : std::runtime_error("declared") {}
};
FW_DEFINE_EXCEPTION(Declared, std::runtime_error)

class Unlisted TCU_COLON_XC, public std::logic_error {
  typedef tcu_Xc Base;

 public:
  Unlisted() : std::logic_error("unlisted") { TCU_X_RESET; }
  TCU_RTTI_DECLARE;
};
inline TCU_RTTI_IMPLEMENT(Unlisted);

struct Refused : FW_XException {
  FW_DECLARE_EXCEPTION(Refused)
  Refused() : FW_XException(-43) {}
};
FW_DEFINE_EXCEPTION(Refused, FW_XException);

struct Top { FW_DECLARE_CLASS virtual ~Top() {} int top = 1; };
struct Left : virtual Top { FW_DECLARE_CLASS int left = 2; };
struct Right : virtual Top { FW_DECLARE_CLASS int right = 3; };
struct Hidden { FW_DECLARE_CLASS virtual ~Hidden() {} };
struct Bottom : Left, Right, private Hidden { FW_DECLARE_CLASS };
FW_DEFINE_CLASS_M0(Top)
FW_DEFINE_CLASS_M1(Left, Top)
FW_DEFINE_CLASS_M1(Right, Top)
FW_DEFINE_CLASS_M0(Hidden)
FW_DEFINE_CLASS_M3(Bottom, Left, Right, Hidden)

template <class Thrown> void throw_and_catch(Thrown thrown) {
  FW_TRY { FW_THROW(thrown); }
  FW_CATCH_BEGIN
  FW_CATCH_REFERENCE(std::logic_error, error) { std::printf("logic %s\n", error.what()); }
  FW_CATCH_REFERENCE(const std::exception, error) {
    std::printf("exception %s %d\n", error.what(), FW_DYNAMIC_CAST(const Declared, &error) != nullptr);
  }
  FW_CATCH_NO_INSTANCE(Hidden) { std::puts("a private base"); }
  FW_CATCH_REFERENCE(Top, top) { std::printf("top %d %d\n", top.top, FW_DYNAMIC_CAST(Right, &top)->right); }
  FW_CATCH(const char*, text) { std::puts(text); }
  FW_CATCH_EVERYTHING() { std::puts("something else"); }
  FW_CATCH_END
}

int main() {
  throw_and_catch(std::runtime_error("plain"));
  throw_and_catch(std::invalid_argument("argument"));
  throw_and_catch(std::bad_alloc());
  throw_and_catch(Undeclared());
  throw_and_catch(Declared());
  throw_and_catch(Unlisted());
  throw_and_catch(Bottom());
  throw_and_catch("text");
  throw_and_catch(2.5);

  Bottom bottom;
  Top& top = bottom;
  std::map<tcu_RttiTypeId, int> ids = {{TCU_RTTI_TYPE_ID(Left), 1}, {TCU_RTTI_TYPE_ID(Bottom), 2}};
  const std::type_info& info = FW_TYPEID_FROM_POINTER(&top);
  const tcu_RttiTypeId id = info, none;
  std::printf("ids %d %d %d %d\n", ids[id], info == id, id != none, info != FW_TYPEID_FROM_TYPE(Top));
  std::printf("kinds %d %d\n", tcu_isKindOf<Right>(top), tcu_isKindOf<Hidden>(top));

  std::printf("codes %d", dethrow::boundary([] {}));
  std::printf(" %d", dethrow::boundary([] { return 5; }));
  std::printf(" %d", dethrow::boundary([] { FW_THROW(Refused()); }));
  std::printf(" %d", dethrow::boundary([] { FW_THROW(Declared()); }));
  std::printf(" %ld\n", dethrow::boundary([] { return std::map<int, long>().at(1); }, -9L));
}
