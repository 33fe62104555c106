// oneTBB's compiled scheduler catches what a task throws, and throws it again in the thread that waits.
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_group.h>

#include <atomic>
#include <cstdio>
#include <stdexcept>
#include <string>

static std::atomic<int> live;

struct Work {
  Work() { ++live; }
  ~Work() { --live; }
};

struct BadRow : std::runtime_error {
  int row;
  explicit BadRow(int number) : std::runtime_error("bad row"), row(number) {}
};

int main() {
  tbb::task_group group;
  group.run([] {
    Work work;
    std::stoi("none");
  });
  try {
    group.wait();
  } catch (const std::invalid_argument& error) {
    std::printf("the group failed in %s, %d live\n", error.what(), live.load());
  }

  for (int round = 0; round < 20; ++round) {
    try {
      tbb::parallel_for(0, 1000, [=](int row) {
        Work work;
        if (row == 50 * round) throw BadRow(row);
      });
    } catch (const BadRow& error) {
      std::printf("%s %d, %d live\n", error.what(), error.row, live.load());
    }
  }
}
