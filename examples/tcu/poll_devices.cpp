// c++ $(dethrow flags) poll_devices.cpp $(dethrow flags --link)
#include <cstdio>

#include "tcuexc.h"
#include "tcurtti.h"

class NoAnswer TCU_COLON_XC {
  typedef tcu_Xc Base;

 public:
  explicit NoAnswer(int bus_address) : address(bus_address) { TCU_X_RESET; }
  int address;
  TCU_RTTI_DECLARE;
};
TCU_RTTI_IMPLEMENT(NoAnswer);

// A throw releases it, because it derives from tcu__Xsc.
class BusLock : protected tcu__Xsc {
 public:
  BusLock() {
    TCU_X_RESET;
    std::puts("lock");
  }
  ~BusLock() { std::puts("unlock"); }
};

class Device : public tcu_Rtti {
 public:
  virtual int read() const = 0;
  TCU_RTTI_DECLARE_ABSTRACT;
};
TCU_RTTI_IMPLEMENT_1(Device, tcu_Rtti);

class Thermometer : public Device {
 public:
  int read() const override { return 21; }
  TCU_RTTI_DECLARE;
};
TCU_RTTI_IMPLEMENT_1(Thermometer, Device);

class Unplugged : public Device {
 public:
  int read() const override { TCU_X_THROW(NoAnswer(0x48)); }
  TCU_RTTI_DECLARE;
};
TCU_RTTI_IMPLEMENT_1(Unplugged, Device);

static void poll(const Device& device) {
  TCU_X_TRY {
    BusLock lock;
    const int value = device.read();
    std::printf("%d%s\n", value, tcu_isKindOf<Thermometer>(device) ? " degrees" : "");
  }
  TCU_X_CATCH(NoAnswer, error) { std::printf("no answer from %#x\n", error.address); }
  TCU_X_END_TRY
}

int main() {
  poll(Thermometer());
  poll(Unplugged());
}
