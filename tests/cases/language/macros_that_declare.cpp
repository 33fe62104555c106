// std: c++17
// Macros that declare exception classes, paste their names, and ask for types.
#include <cstdio>
#include <stdexcept>
#include <typeinfo>
#define FAULT(Name) struct Name : std::runtime_error { using std::runtime_error::runtime_error; };
#define FAULT_UNDER(Name, Base) class Name : public Base { public: Name() : Base(#Name) {} };
#define TWO_FAULTS(stem) FAULT(stem##Early) FAULT_UNDER(stem##Late, stem##Early)
#define STAGES(X) X(Read) X(Parse)
#define DEFINE(stage) struct stage##Error : std::logic_error { stage##Error() : std::logic_error(#stage) {} };
#define RAISER(stage) void fail##stage() { throw stage##Error(); }
#define BEGIN_FAULT(Name, Base) struct Name : Base {
#define END_FAULT };
#define WITH_BASES(Name, ...) struct Name : __VA_ARGS__ {}
#define TEMPLATE_FAULT(Name, Base) template <int N> struct Name : Base { Name() : Base("template") {} };
FAULT(DiskFault)
FAULT(NetFault)
TWO_FAULTS(Boot)
TWO_FAULTS(Halt)
STAGES(DEFINE)
STAGES(RAISER)
struct Tag { int tag = 4; };
BEGIN_FAULT(Split, DiskFault) Split() : DiskFault("split") {} END_FAULT
BEGIN_FAULT(Plain, Tag) END_FAULT
WITH_BASES(Both, ReadError, Tag);
WITH_BASES(Single, public ParseError);
TEMPLATE_FAULT(Numbered, NetFault)
namespace inner { FAULT(DiskFault) }

#define NAME_OF(what) typeid(what).name()
#define KIND_OF(what) typeid(what).name()
#define DYNAMIC_NAME(what) typeid(what).name()
template <class T> void names(T value) { std::printf("%s %s\n", NAME_OF(T), NAME_OF(value)); }

template <class Work> void classify(Work work) {
  try {
    work();
  } catch (const Tag& tagged) {
    std::printf("tag %d\n", tagged.tag);
  } catch (const std::exception& e) {
    std::printf("%s %s %d %d\n", e.what(), DYNAMIC_NAME(e), !!dynamic_cast<const BootEarly*>(&e), typeid(e) == typeid(DiskFault));
  }
}

int main() {
  classify([] { throw DiskFault("disk"); });
  classify([] { throw NetFault("net"); });
  classify([] { throw inner::DiskFault("inner"); });
  classify([] { throw BootLate(); });
  classify([] { throw HaltLate(); });
  classify(failRead);
  classify(failParse);
  classify([] { throw Split(); });
  classify([] { throw Plain(); });
  classify([] { throw Both(); });
  classify([] { throw Single(); });
  classify([] { throw Numbered<2>(); });
  names(1.5);
  int count = 0;
  std::printf("%s %s %s\n", KIND_OF(int[3]), KIND_OF(Numbered<1>), KIND_OF(decltype(count)));
  std::printf("%s %d\n", NAME_OF(++count), count);
}
