// std: c++17
// The output of --classic.
#include <cstdio>
#include <typeinfo>
#include "FWExcDef.h"
struct Error { int code; explicit Error(int n) : code(n) {} virtual ~Error() {} FW_DECLARE_EXCEPTION(Error) }; FW_DEFINE_EXCEPTION(Error)
struct Timeout : Error { Timeout() : Error(7) {} FW_DECLARE_EXCEPTION(Timeout) }; FW_DEFINE_EXCEPTION(Timeout, Error)
void fail(bool now) { if (now) FW_THROW(Timeout()); }

struct File { int id; File(int n) : id(n) { fail(n < 0); FW_END_CONSTRUCTOR } ~File() { FW_START_DESTRUCTOR std::printf("~File %d\n", id); } FW_DECLARE_AUTO(File) }; FW_DEFINE_AUTO(File)
template <class T> struct One { One() { FW_END_CONSTRUCTOR } ~One() { FW_START_DESTRUCTOR std::puts("~One"); } FW_DECLARE_AUTO(One) }; FW_DEFINE_AUTO_TEMPLATE(One, T)
template <class T, class U> struct Two { Two() { FW_END_CONSTRUCTOR } ~Two() { FW_START_DESTRUCTOR std::puts("~Two"); } FW_DECLARE_AUTO(Two) }; FW_DEFINE_AUTO_TEMPLATE2(Two, T, U)

struct Shape { virtual int sides() const = 0; FW_DECLARE_CLASS }; FW_DEFINE_CLASS_M0(Shape)
struct Square : Shape { int sides() const override { return 4; } FW_DECLARE_CLASS }; FW_DEFINE_CLASS_M1(Square, Shape)
struct A { virtual void a() {} FW_DECLARE_CLASS }; FW_DEFINE_CLASS_M0(A)
struct B { virtual void b() {} FW_DECLARE_CLASS }; FW_DEFINE_CLASS_M0(B)
struct C { virtual void c() {} FW_DECLARE_CLASS }; FW_DEFINE_CLASS_M0(C)
struct D { virtual void d() {} FW_DECLARE_CLASS }; FW_DEFINE_CLASS_M0(D)
struct E { virtual void e() {} FW_DECLARE_CLASS }; FW_DEFINE_CLASS_M0(E)
struct F { virtual void f() {} FW_DECLARE_CLASS }; FW_DEFINE_CLASS_M0(F)
struct G { virtual void g() {} FW_DECLARE_CLASS }; FW_DEFINE_CLASS_M0(G)
struct H { virtual void h() {} FW_DECLARE_CLASS }; FW_DEFINE_CLASS_M0(H)
struct I { virtual void i() {} FW_DECLARE_CLASS }; FW_DEFINE_CLASS_M0(I)
struct Of2 : A, B { FW_DECLARE_CLASS }; FW_DEFINE_CLASS_M2(Of2, A, B)
struct Of3 : A, B, C { FW_DECLARE_CLASS }; FW_DEFINE_CLASS_M3(Of3, A, B, C)
struct Of4 : A, B, C, D { FW_DECLARE_CLASS }; FW_DEFINE_CLASS_M4(Of4, A, B, C, D)
struct Of5 : A, B, C, D, E { FW_DECLARE_CLASS }; FW_DEFINE_CLASS_M0(Of5)
struct Of6 : A, B, C, D, E, F { FW_DECLARE_CLASS }; FW_DEFINE_CLASS_M0(Of6)
struct Of7 : A, B, C, D, E, F, G { FW_DECLARE_CLASS }; FW_DEFINE_CLASS_M0(Of7)
struct Of8 : A, B, C, D, E, F, G, H { FW_DECLARE_CLASS }; FW_DEFINE_CLASS_M0(Of8)
struct Of9 : A, B, C, D, E, F, G, H, I { FW_DECLARE_CLASS }; FW_DEFINE_CLASS_M0(Of9)
template <class T, class U> struct Tagged : A { FW_DECLARE_CLASS }; template <class T, class U> FW_DEFINE_CLASS_M0(Tagged<T, U>)
struct Unlisted : Tagged<int, char> { FW_DECLARE_CLASS }; FW_DEFINE_CLASS_M0(Unlisted)

template <class Whole> void cast_across() {
  Whole whole;
  A* first = &whole;
  std::printf("%d %d\n", FW_DYNAMIC_CAST(B, first) == &whole, FW_TYPEID_FROM_POINTER(first) == FW_TYPEID_FROM_TYPE(Whole));
}

int main() {
  int stage = 0;
  FW_VOLATILE(stage); FW_TRY {
    File file(1);
    One<int> one;
    Two<int, char> two;
    stage = 1;
    FW_TRY { File other(-1); } FW_CATCH_BEGIN FW_CATCH_NO_INSTANCE(Timeout) { stage = 2; FW_THROW_SAME(); } FW_CATCH_END
  } FW_CATCH_BEGIN FW_CATCH_REFERENCE(const Error, error) {
    std::printf("error %d at stage %d\n", error.code, stage);
  } FW_CATCH_EVERYTHING() {
    std::puts("something else");
  } FW_CATCH_END
  FW_TRY { FW_THROW(3); } FW_CATCH_BEGIN FW_CATCH(int, n) { std::printf("int %d\n", n); } FW_CATCH_END
  Square square;
  Shape* shape = &square;
  std::printf("%d\n", FW_DYNAMIC_CAST(Square, shape)->sides());
  cast_across<Of2>(), cast_across<Of3>(), cast_across<Of4>();
}
