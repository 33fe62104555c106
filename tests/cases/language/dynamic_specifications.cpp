// std: c++14
// Lists of types on functions, lambdas and constructors, written or from macros; unexpected and bad_exception.
#include <cstdio>
#include <cstdlib>
#include <exception>
#define THROWS(...) throw(__VA_ARGS__)
#define MAY_JAM THROWS(Jam, std::exception)
#define NOEXCEPT_IF(condition) noexcept(condition)
#define QUIET_IF_SMALL(T) NOEXCEPT_IF(sizeof(T) < 2)
struct Jam {};
struct Smoke { ~Smoke() { std::puts("smoke gone"); } };
struct Tray {
  const char* name;
  ~Tray() { std::printf("%s closed\n", name); }
};
char reason[8] = "no ink";
void beep() { std::puts("beep"); }
int feed(int page) {
  if (page == 1) throw Jam();
  if (page == 2) throw 2.5;
  if (page == 3) throw reason;
  if (page == 4) throw beep;
  return page;
}

void listed(int page) throw(Jam, std::bad_exception, char[8], void()) {
  Tray tray{"listed"};
  feed(page);
}
void by_macro(int page) MAY_JAM { feed(page); }
template <class... T> void of_pack(int page) THROWS(T...) { feed(page); }
template <class T> void if_small(int page) QUIET_IF_SMALL(T) { feed(page); }
struct Printer {
  Tray tray{"member"};
  int first;
  explicit Printer(int page) throw(Jam, std::bad_exception) : first(feed(page)) {}
};
void never(int page) throw() {
  Tray tray{"never"};
  feed(page);
}

template <class Job> void each_page(Job job) {
  for (int page = 0; page < 5; ++page) {
    try {
      job(page);
      std::puts("printed");
    } catch (Jam) {
      std::puts("jammed");
    } catch (const std::bad_exception& e) {
      std::puts(e.what());
    } catch (const char* why) {
      std::puts(why);
    } catch (void (*function)()) {
      function();
    } catch (double) {
      std::puts("double");
    }
  }
}

int main() {
  std::set_terminate([] { std::puts("terminate"); std::exit(0); });
  std::set_unexpected([] { std::puts("unexpected"); throw Smoke(); });
  each_page(listed);
  each_page(by_macro);
  each_page(of_pack<double, std::bad_exception>);
  each_page(if_small<long>);
  each_page([](int page) { Printer printer(page); });
  each_page([](int page) throw(double, std::bad_exception) { Tray tray{"lambda"}; feed(page); });
  std::set_unexpected([] { std::puts("rethrowing"); throw; });
  each_page(by_macro);
  std::set_unexpected([] { std::puts("unexpected"); std::exit(0); });
  each_page(never);
}
