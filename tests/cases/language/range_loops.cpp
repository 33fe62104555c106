// std: c++17
// A throw destroys the range and the iterators of a loop: with a sentinel, a lambda, or no name for their types.
#include <cstdio>
struct Done {};
struct Reader {
  int row;
  ~Reader() { std::printf("closed at %d\n", row); }
  bool operator!=(Done) const { return row < 5; }
  void operator++() { ++row; }
  int operator*() const { return row; }
};
struct Rows {
  Reader begin() const { return {0}; }
  Done end() const { return {}; }
};
struct Tag {
  const char* name;
  ~Tag() { std::printf("~%s\n", name); }
};
template <class Test> struct Filtered : Rows { Test test; };
template <class Test> Filtered<Test> filtered(Test test) { return {{}, test}; }
template <class Test> const Rows& all(Test) { static Rows rows; return rows; }
void check(int row) { if (row == 2) throw row; }

template <class T> void in_template() {
  for (T row : filtered([tag = Tag{"generic"}](T) {})) check(row);
}
void with_sentinel() { for (int row : Rows{}) check(row); }
void with_lambda() { for (int row : filtered([tag = Tag{"captured"}] {})) check(row); }
void with_lambda_and_no_temporary() { for (int row : all([] {})) check(row); }
void nested() {
  for (int row : filtered([tag = Tag{"outer"}] {}))
    for (int column : filtered([tag = Tag{"inner"}] {})) check(row + column);
}

int main() {
  void (*const jobs[])() = {with_sentinel, with_lambda, with_lambda_and_no_temporary, nested, in_template<int>};
  for (auto job : jobs)
    try { job(); } catch (int row) { std::printf("bad row %d\n", row); }
}
