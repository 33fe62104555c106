// Microbenchmarks for throw, try and dynamic_cast (C++17).
// `micro NAME N` prints "NAME <CPU ns per iteration> <checksum>".
// micro_expected.cpp must keep printing the same checksums.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>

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

// frame<D> is a chain of D distinct functions, each with one Guard. The innermost may throw.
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

template <unsigned Depth>
void throw_depth(unsigned n) {
    failing = true;
    for (unsigned i = 0; i < n; ++i) {
        try {
            mix(frame<Depth>(i));
        } catch (const Error& error) {
            mix(~error.code);
        }
    }
}

// One try around the whole loop, so that only the frames are measured.
void no_throw_depth_100(unsigned n) {
    failing = false;
    try {
        for (unsigned i = 0; i < n; ++i) mix(frame<100>(i));
    } catch (const Error& error) {
        mix(~error.code);
    }
}

NOINLINE unsigned leaf(unsigned i) {
    if (failing) throw Error{i};
    return i;
}

void try_entry(unsigned n) {
    failing = false;
    for (unsigned i = 0; i < n; ++i) {
        try {
            mix(leaf(i));
        } catch (const Error& error) {
            mix(~error.code);
        }
    }
}

// Node <- Widget <- Control <- Button, which is also a Listener; Widget <- Label.
struct Node { unsigned node = 1; virtual ~Node() = default; };
struct Widget : Node { unsigned widget = 2; };
struct Control : Widget { unsigned control = 3; };
struct Listener { unsigned listener = 4; virtual ~Listener() = default; };
struct Button : Control, Listener { unsigned button = 5; };
struct Label : Widget { unsigned label = 6; };

Button button;
Node* volatile subject = &button;

void cast_down(unsigned n) {
    for (unsigned i = 0; i < n; ++i) {
        Control* control = dynamic_cast<Control*>(subject);
        mix(control ? control->control : 0);
    }
}

void cast_cross(unsigned n) {
    for (unsigned i = 0; i < n; ++i) {
        Listener* listener = dynamic_cast<Listener*>(subject);
        mix(listener ? listener->listener : 0);
    }
}

void cast_fail(unsigned n) {
    for (unsigned i = 0; i < n; ++i) {
        Label* label = dynamic_cast<Label*>(subject);
        mix(label ? label->label : 0);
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
    {"try_entry", try_entry},
    {"cast_down", cast_down},
    {"cast_cross", cast_cross},
    {"cast_fail", cast_fail},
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
