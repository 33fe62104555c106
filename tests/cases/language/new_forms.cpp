// std: c++17
// Forms of new: deduced and parenthesised types, placement with conversions and defaults, and long arrays.
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <new>
#define BOX_OF(T) Box<T>
int budget;
void spend() { if (--budget == 0) throw 1; }
struct Port {
  int number;
  Port(int number) : number(number) { spend(); }
  Port() : Port(100 + budget) {}
  Port(const Port& other) : Port(other.number) {}
  ~Port() { std::printf("~%d ", number); }
};
template <class T> struct Box {
  T value;
  Box(const T& value) : value(value) { spend(); }
  static void* operator new(std::size_t size) { return std::printf("box "), std::malloc(size); }
  static void operator delete(void* memory) { std::printf("unbox "), std::free(memory); }
};
template <class T> auto* copy_of(const T& value) { return new auto(value); }
template <class T> auto* boxed(T value) { return new Box(value); }

alignas(16) char shelf[1024];
enum class Zone { hot, cold };
struct Record {
  static void* operator new(std::size_t, Zone zone = Zone::cold, const char* who = "nobody") { return std::printf("%s in %d ", who, int(zone)), shelf; }
  static void operator delete(void*, Zone zone, const char* who) { std::printf("%s out of %d ", who, int(zone)); }
  static void operator delete(void*) { std::printf("usual "); }
  Record() { spend(); }
};
struct Slot { int row, column; };
struct Parcel {
  static void* operator new(std::size_t, short) { return shelf; }
  static void* operator new(std::size_t, long, char*) { return shelf; }
  static void* operator new(std::size_t, Slot, int) { return shelf; }
  static void operator delete(void*, double) { std::printf("by weight "); }
  static void operator delete(void*, long, char*) { std::printf("long "); }
  static void operator delete(void*, int, char*) { std::printf("int "); }
  static void operator delete(void*, Slot slot, int) { std::printf("row %d ", slot.row); }
  Parcel() { spend(); }
};
template <class T, class... Where> void place(Where... where) { new (where...) T; }
class Secret {
  static void* operator new(std::size_t) { return std::printf("private "), shelf; }
  static void operator delete(void*) { std::printf("privately "); }
  Secret() { spend(); }
 public:
  static void make() { new Secret; }
};
struct Pair { Port first, second; };
int answer() { return spend(), 42; }
int (*pick())() { return spend(), answer; }

template <class T> T* kept(T* pointer) {
  T* volatile seen = pointer;
  return seen;
}

template <class Job> void each_failure(const char* name, Job job) {
  for (int failing = 1; budget <= 0; ++failing) {
    std::printf("%s: ", name);
    budget = failing;
    try { job(); } catch (int) { std::printf("caught"); }
    std::puts("");
  }
  budget = 0;
}

int main(int count, char**) {
  each_failure("auto", [] { delete copy_of(Box<int>(1)), delete copy_of(2.5); });
  each_failure("deduced", [] { delete boxed(1), delete boxed(Port(2)), delete new Box('c'); });
  each_failure("macro", [] { delete new BOX_OF(long)(3); });
  each_failure("parentheses", [&] { delete new (Port)(1); delete[] new (Port[count + 1]); delete new (int (*)())(pick()); });
  each_failure("both", [] { (new (shelf) (Port)(1))->~Port(); });
  each_failure("defaults", [] { delete new Record, delete new (Zone::hot) Record; });
  each_failure("no match", [] { new (short(3)) Parcel, new (3) Parcel, place<Parcel>(short(3)); });
  each_failure("converted", [] { new (3, 0) Parcel, new ({7, 8}, 1) Parcel, place<Parcel>(3L, +shelf); });
  each_failure("private", Secret::make);
  each_failure("longer", [&] { delete[] new Port[count + 4]{1, 2}; });
  each_failure("as long", [&] { delete[] new Port[count + 1]{1, 2}; });
  each_failure("no bound", [] { delete[] new Port[]{1, 2, 3}; });
  each_failure("in place", [] { new (shelf) Port[3]; new (shelf) Pair{1, 2}; ::new (shelf) Port[2]{3, 4}; spend(); });
  budget = 36;
  try { Port many[40]{1, 2}; } catch (int) { std::puts("caught"); }

  for (volatile long length : {2L, 3L, -7L, 1L << 62}) {
    try { delete[] kept(new double[length]), std::puts("granted"); } catch (const std::bad_alloc& e) { std::puts(e.what()); }
    try { delete[] kept(new int[length]{1, 2, 3}), std::puts("granted"); } catch (const std::bad_alloc& e) { std::puts(e.what()); }
  }
}
