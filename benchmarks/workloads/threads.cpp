// `threads COUNT N` has each of COUNT threads throw N times through ten frames (C++17).
// It prints "COUNT <elapsed ns per throw of one thread> <checksum>".
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <vector>

#if defined(__GNUC__) && !defined(__clang__)
#define NOINLINE __attribute__((noipa))
#else
#define NOINLINE __attribute__((noinline))
#endif

namespace {

thread_local unsigned long long checksum = 1;
void mix(unsigned value) { checksum = checksum * 1000003 + value; }

volatile bool failing = true;

struct Error { unsigned code; };

struct Guard {
    unsigned id;
    explicit Guard(unsigned value) : id(value) {}
    ~Guard() { mix(id); }
};

template <unsigned Depth>
NOINLINE unsigned frame(unsigned i) {
    Guard guard(i + Depth);
    if constexpr (Depth == 1) {
        if (failing) throw Error{i};
        return i;
    } else {
        return frame<Depth - 1>(i) + 1;
    }
}

void throw_repeatedly(unsigned n, unsigned long long* result) {
    for (unsigned i = 0; i < n; ++i) {
        try {
            mix(frame<10>(i));
        } catch (const Error& error) {
            mix(~error.code);
        }
    }
    *result = checksum;
}

}  // namespace

int main(int argc, char** argv) {
    const int count = argc == 3 ? std::atoi(argv[1]) : 0, n = argc == 3 ? std::atoi(argv[2]) : 0;
    if (count <= 0 || n <= 0) {
        std::fprintf(stderr, "usage: %s COUNT N\n", argv[0]);
        return 2;
    }
    std::vector<unsigned long long> results(count);
    std::vector<std::thread> threads;
    const auto start = std::chrono::steady_clock::now();
    for (unsigned long long& result : results) threads.emplace_back(throw_repeatedly, n, &result);
    for (std::thread& thread : threads) thread.join();
    const std::chrono::duration<double, std::nano> elapsed = std::chrono::steady_clock::now() - start;

    unsigned long long total = 0;
    for (unsigned long long result : results) total += result;
    std::printf("%d %.2f %llu\n", count, elapsed.count() / n, total);
}
