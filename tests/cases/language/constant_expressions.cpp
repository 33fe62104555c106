// std: c++11
// A constexpr function of C++11 is one return statement, and stays usable in a constant expression.
#include <cstdio>
struct Bad { const char* why; };
template <class It> constexpr int digits(It at, It end) {
  return at == end ? 0 : *at < '0' || *at > '9' ? throw Bad{"not a digit"} : 1 + digits(at + 1, end);
}
template <class T> constexpr const T& checked(const T& n) { return n >= 0 ? n : (throw Bad{"negative"}, n); }
template <class T> constexpr T sure(T n) noexcept(sizeof(T) == 1) { return n < 2 ? checked(n) : T(sure(T(n - 1)) + 1); }
template <class T> struct Span {
  T first, last;
  constexpr Span(T a, T b) : first(checked(a)), last(b < a ? throw Bad{"reversed"} : b) {}
  constexpr T at(T n) const { return first + n < last ? first + n : throw Bad{"outside"}; }
};
constexpr const char text[] = "2048";
static_assert(digits(text, text + 4) == 4 && sure(3) == 3 && sure('\3') == 3 && Span<int>(1, 4).at(2) == 3, "constant");

template <class Work> void attempt(Work work) {
  try { std::printf("%d\n", work()); } catch (Bad bad) { std::puts(bad.why); }
}
int main() {
  attempt([] { const char* bad = "20x8"; return digits(bad, bad + 4); });
  attempt([] { return sure(-1); });
  attempt([] { return Span<int>(3, 1).at(0); });
  attempt([] { return Span<int>(1, 3).at(2); });
}
