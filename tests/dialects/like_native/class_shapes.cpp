// The scaffolding fits empty, final, abstract, nested and unnamed-namespace classes, and hidden destructors.
#include "trace.h"

namespace {
struct Empty : private tcu__Xsc {
  Empty() { TCU_X_RESET; step(); }
  ~Empty() { say("~Empty", 0); }
};

// It has two tcu__Xsc.
struct Twice final : Tcu, Empty {
  Twice() : Tcu(1) { TCU_X_RESET; step(); }
  ~Twice() { say("~Twice", id); }
};

class Abstract {
  FW_DECLARE_AUTO(Abstract)
  FW_DECLARE_CLASS

 protected:
  Abstract() { FW_END_CONSTRUCTOR }
  virtual ~Abstract() { FW_START_DESTRUCTOR say("~Abstract", 0); }
  virtual int size() const = 0;
};
inline FW_DEFINE_AUTO(Abstract)
FW_DEFINE_CLASS_M0(Abstract)

template <int Size> struct Outer {
  struct Concrete final : Abstract {
    FW_DECLARE_AUTO(Concrete)
    FW_DECLARE_CLASS
    Concrete() { step(); FW_END_CONSTRUCTOR }
    ~Concrete() override { FW_START_DESTRUCTOR say("~Concrete", size()); }
    int size() const override { return Size; }
  };
};
template <int Size> FW_DEFINE_AUTO(Outer<Size>::Concrete)
template <int Size> FW_DEFINE_CLASS_M1(Outer<Size>::Concrete, Abstract)

void shapes() {
  struct Local : Tcu {
    Local() : Tcu(2) { TCU_X_RESET; step(); }
    ~Local() { say("~Local", id); }
  };
  Empty empty;
  Twice twice;
  Local local;
  Outer<3>::Concrete concrete;
  Abstract* abstract = &concrete;
  say("cast", FW_DYNAMIC_CAST(Outer<3>::Concrete, abstract) == &concrete);
  step();
}
}  // namespace

int main() { RUN(shapes); }
