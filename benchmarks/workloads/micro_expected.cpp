// The throw and no_throw workloads of micro.cpp with std::expected (C++23).
// Same command line, same output format, same checksums.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <expected>

// GCC's noinline alone still lets it clone a function and draw conclusions from its body.
#if defined(__GNUC__) && !defined(__clang__)
#define NOINLINE __attribute__((noipa))
#else
#define NOINLINE __attribute__((noinline))
#endif

namespace {

// Order-sensitive: a skipped, repeated or reordered destructor or handler changes it.
unsigned long long checksum = 1;
void mix(unsigned value) { checksum = checksum * 1000003 + value; }

volatile bool failing;

struct Error { unsigned code; };

struct Guard {
    unsigned id;
    explicit Guard(unsigned value) : id(value) {}
    ~Guard() { mix(id); }
};

using Result = std::expected<unsigned, Error>;

// frame<D> is a chain of D distinct functions, each with one Guard. The innermost may fail.
template <unsigned Depth>
NOINLINE Result frame(unsigned i) {
    Guard guard(i + Depth);
    if constexpr (Depth == 1) {
        if (failing) return std::unexpected(Error{i});
        return i;
    } else {
        const Result result = frame<Depth - 1>(i);
        if (!result) return std::unexpected(result.error());
        return *result + 1;
    }
}

template <unsigned Depth>
void throw_depth(unsigned n) {
    failing = true;
    for (unsigned i = 0; i < n; ++i) {
        const Result result = frame<Depth>(i);
        mix(result ? *result : ~result.error().code);
    }
}

void no_throw_depth_100(unsigned n) {
    failing = false;
    for (unsigned i = 0; i < n; ++i) {
        const Result result = frame<100>(i);
        if (!result) return mix(~result.error().code);
        mix(*result);
    }
}

const struct Workload {
    const char* name;
    void (*run)(unsigned);
} workloads[] = {
    {"throw_depth_1", throw_depth<1>},
    {"throw_depth_10", throw_depth<10>},
    {"throw_depth_100", throw_depth<100>},
    {"no_throw_depth_100", no_throw_depth_100},
};

}  // namespace

int main(int argc, char** argv) {
    char* end = nullptr;
    const long long n = argc == 3 ? std::strtoll(argv[2], &end, 10) : 0;
    const bool count_ok = n > 0 && n <= 2000000000 && !*end;
    for (const Workload& workload : workloads) {
        if (!count_ok || std::strcmp(argv[1], workload.name) != 0) continue;
        const std::clock_t start = std::clock();
        workload.run(static_cast<unsigned>(n));
        const double elapsed_ns = 1e9 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        std::printf("%s %.2f %llu\n", workload.name, elapsed_ns / n, checksum);
        return 0;
    }
    std::fprintf(stderr, "usage: %s NAME N\nN is 1 to 2000000000; NAME is one of:\n", argv[0]);
    for (const Workload& workload : workloads) std::fprintf(stderr, "  %s\n", workload.name);
    return 2;
}
