// std: c++14
// libstdc++'s debug mode, and its conversions between encodings.
#define _GLIBCXX_DEBUG 1
#include <codecvt>
#include <cstdio>
#include <locale>
#include <map>
#include <vector>
int main() {
  std::vector<int> numbers{1, 2};
  numbers.erase(numbers.begin());
  try { numbers.at(5); } catch (const std::out_of_range&) { std::puts("no element"); }
  try { std::map<int, std::vector<int>>{{1, numbers}}.at(2); } catch (const std::out_of_range&) { std::puts("no key"); }
  std::wstring_convert<std::codecvt_utf8<wchar_t>> wide;
  try { wide.from_bytes("\xff"); } catch (const std::range_error&) { std::puts("no UTF-8"); }
  std::wstring_convert<std::codecvt_utf8_utf16<char16_t>, char16_t> pairs;
  try { pairs.to_bytes(u"\xdc00 alone"); } catch (const std::range_error&) { std::puts("no UTF-16"); }
}
