// std: c++17
// The output of --classic.
#include <cstdio>
#include <typeinfo>
#include "tcuexc.h"
struct Error TCU_COLON_XC { int code; explicit Error(int n) : code(n) {} virtual ~Error() {} TCU_RTTI_DECLARE; }; TCU_RTTI_IMPLEMENT_1(Error, tcu_Xc);
struct Timeout : Error { Timeout() : Error(7) {} TCU_RTTI_DECLARE; }; TCU_RTTI_IMPLEMENT_1(Timeout, Error);
void fail(bool now) { if (now) TCU_X_THROW(Timeout()); }

struct File : protected tcu__Xsc { int id; File(int n) : id(n) { TCU_X_RESET; fail(n < 0); } ~File() { std::printf("~File %d\n", id); } };
template <class T> struct One : protected tcu__Xsc { One() { TCU_X_RESET;} ~One() { std::puts("~One"); } };
template <class T, class U> struct Two : protected tcu__Xsc { Two() { TCU_X_RESET;} ~Two() { std::puts("~Two"); } };

struct Shape : public tcu_Rtti { virtual int sides() const = 0; TCU_RTTI_DECLARE_ABSTRACT; }; TCU_RTTI_IMPLEMENT_1(Shape, tcu_Rtti);
struct Square : Shape { int sides() const override { return 4; } TCU_RTTI_DECLARE; }; TCU_RTTI_IMPLEMENT_1(Square, Shape);
struct A : public tcu_Rtti { virtual void a() {} TCU_RTTI_DECLARE; }; TCU_RTTI_IMPLEMENT_1(A, tcu_Rtti);
struct B : public tcu_Rtti { virtual void b() {} TCU_RTTI_DECLARE; }; TCU_RTTI_IMPLEMENT_1(B, tcu_Rtti);
struct C : public tcu_Rtti { virtual void c() {} TCU_RTTI_DECLARE; }; TCU_RTTI_IMPLEMENT_1(C, tcu_Rtti);
struct D : public tcu_Rtti { virtual void d() {} TCU_RTTI_DECLARE; }; TCU_RTTI_IMPLEMENT_1(D, tcu_Rtti);
struct E : public tcu_Rtti { virtual void e() {} TCU_RTTI_DECLARE; }; TCU_RTTI_IMPLEMENT_1(E, tcu_Rtti);
struct F : public tcu_Rtti { virtual void f() {} TCU_RTTI_DECLARE; }; TCU_RTTI_IMPLEMENT_1(F, tcu_Rtti);
struct G : public tcu_Rtti { virtual void g() {} TCU_RTTI_DECLARE; }; TCU_RTTI_IMPLEMENT_1(G, tcu_Rtti);
struct H : public tcu_Rtti { virtual void h() {} TCU_RTTI_DECLARE; }; TCU_RTTI_IMPLEMENT_1(H, tcu_Rtti);
struct I : public tcu_Rtti { virtual void i() {} TCU_RTTI_DECLARE; }; TCU_RTTI_IMPLEMENT_1(I, tcu_Rtti);
struct Of2 : A, B { TCU_RTTI_DECLARE; }; TCU_RTTI_IMPLEMENT_2(Of2, A, B);
struct Of3 : A, B, C { TCU_RTTI_DECLARE; }; TCU_RTTI_IMPLEMENT_3(Of3, A, B, C);
struct Of4 : A, B, C, D { TCU_RTTI_DECLARE; }; TCU_RTTI_IMPLEMENT_4(Of4, A, B, C, D);
struct Of5 : A, B, C, D, E { TCU_RTTI_DECLARE; }; TCU_RTTI_IMPLEMENT_5(Of5, A, B, C, D, E);
struct Of6 : A, B, C, D, E, F { TCU_RTTI_DECLARE; }; TCU_RTTI_IMPLEMENT_6(Of6, A, B, C, D, E, F);
struct Of7 : A, B, C, D, E, F, G { TCU_RTTI_DECLARE; }; TCU_RTTI_IMPLEMENT_7(Of7, A, B, C, D, E, F, G);
struct Of8 : A, B, C, D, E, F, G, H { TCU_RTTI_DECLARE; }; TCU_RTTI_IMPLEMENT_8(Of8, A, B, C, D, E, F, G, H);
struct Of9 : A, B, C, D, E, F, G, H, I { TCU_RTTI_DECLARE; }; TCU_RTTI_IMPLEMENT_9(Of9, A, B, C, D, E, F, G, H, I);
template <class T, class U> struct Tagged : A { private: typedef A Base; TCU_RTTI_DECLARE; }; template <class T, class U> TCU_RTTI_IMPLEMENT(Tagged<T, U>);
struct Unlisted : Tagged<int, char> { private: typedef Tagged<int, char> Base; TCU_RTTI_DECLARE; }; TCU_RTTI_IMPLEMENT(Unlisted);

template <class Whole> void cast_across() {
  Whole whole;
  A* first = &whole;
  std::printf("%d %d\n", tcu_rttiDynamicCast<B>(first) == &whole, (first ? void() : TCU_X_THROW(std::bad_typeid()), tcu_rttiTypeId(*first)) == TCU_RTTI_TYPE_ID(Whole));
}

int main() {
  int stage = 0;
  __asm__ volatile("" : : "g"(__builtin_addressof(stage)) : "memory"); TCU_X_TRY {
    File file(1);
    One<int> one;
    Two<int, char> two;
    stage = 1;
    TCU_X_TRY { File other(-1); } TCU_X_CATCH_TYPE(Timeout) { stage = 2; TCU_X_RETHROW; } TCU_X_END_TRY
  } TCU_X_CATCH(const Error, error) {
    std::printf("error %d at stage %d\n", error.code, stage);
  } TCU_X_CATCH_ALL {
    std::puts("something else");
  } TCU_X_END_TRY
  TCU_X_TRY { TCU_X_THROW(3); } TCU_X_CATCH(int const, n) { std::printf("int %d\n", n); } TCU_X_END_TRY
  Square square;
  Shape* shape = &square;
  std::printf("%d\n", tcu_rttiDynamicCast<Square>(shape)->sides());
  cast_across<Of2>(), cast_across<Of3>(), cast_across<Of4>();
}
