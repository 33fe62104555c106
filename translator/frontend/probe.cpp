// A program whose tree is known, from which memory.py learns how Clang lays out its nodes. It is only parsed.
namespace std { template <class T> struct initializer_list { const T* p; decltype(sizeof 0) n; }; class type_info; }
struct S { S(); S(int); S(int, int); S(const S&); ~S(); void m(); int operator()(); virtual void v(); };
struct Heir : S { using S::S; };
struct Pair { int a; int b = 1; };
struct Bits { int both : 2 = 1; int width : 3; };
struct Three { S a, b, c; Three() : a(1) {} };
struct Five { S a, b, c, d, e; Five() : a(1) {} };
struct Six { S a, b, c, d, e, f; Six() : a(1) {} };
struct Generic { S a, b, c; template <class T> Generic(T) : a(1), b(1), c(1) {} };
S make(); void take(S&&); void defaulted(int = 1); void list(std::initializer_list<int>);
void always() noexcept; void when_false() noexcept(false); void when_true() noexcept(true);
void temporaries() { take(make()); }
void arguments() { defaulted(); }
void lists() { list({1}); }
void calls(S& s) { S t(1); S(1, 2); s.m(); s(); Heir h(1); }
void aggregate() { Pair p = {2}; }
void loop(int (&a)[2]) { for (int x : a) {} }
void choice() { switch (1) {} }
void closure(S& s, S (&a)[2]) { [s, a] {}; }
template <class T> void dependent(T x) { T y(x); T(x, x); }
void ends(int* p, S* s) {
  (p); p[0]; int(1); int(); static_cast<int>(1); const_cast<int*>(p); reinterpret_cast<long>(p); dynamic_cast<Heir*>(s);
  new int(1); sizeof(int); typeid(int); int declared;
}
void* operator new(decltype(sizeof 0), int, int); void operator delete(void*, int, int);
void allocations() { new int; new int[1]; new S; new (1, 2) S; }
struct Delegates { Delegates(int); Delegates() : Delegates(1) {} };
void categories(int n) { n; static_cast<int&&>(n); -n; const S& kept = make(); }
template <class T> void dependence(T x) { x; sizeof(T); 1; }
void bindings(Pair& p) { auto& [a, b] = p; }
template <class T> void twice(T) {}
void instances() { twice(1); twice(1L); }
void location() { __builtin_LINE(); }
void cleaned(int*) { int n __attribute__((cleanup(cleaned))); }
__attribute__((weak)) void replaceable();
__attribute__((always_inline)) void inlined();
struct __attribute__((trivial_abi)) Relocated {};
extern "C" { decltype(sizeof 0) strlen(const char*); int printf(const char*, ...); }
#define NAME named
void NAME();
