// std: c++14
// A lambda in the initializer of a local static, and a base whose constructor is inherited from a virtual base.
#include <cstdio>

static int countdown;
static int tick() {
    if (countdown-- == 0) throw 1;
    return 0;
}

struct Part {
    const char* name;
    Part(const char* text = "unnamed") : name(text) { tick(); std::printf("+%s\n", name); }
    Part(const Part& other) : name(other.name) { std::printf("+copy of %s\n", name); }
    ~Part() { std::printf("-%s\n", name); }
};

int once() {
    static const int value = [] {
        const Part& kept = Part("kept");
        return tick() + (kept.name != nullptr);
    }();
    return value;
}

struct Root {
    Root(int = 0) {}
    ~Root() { std::puts("-root"); }
};
struct Left : virtual Root {
    Part left{"left"};
};
struct Right : virtual Root {
    using Root::Root;
    Part right{"right"};
};
struct Whole : Left, Right {
    Whole() : Right(1) {}
};

int main() {
    for (int at = 0; at < 4; ++at) {
        try {
            countdown = at;
            once();
        } catch (int) {
            std::puts("caught in the static");
        }
        try {
            countdown = at;
            Whole whole;
        } catch (int) {
            std::puts("caught in the bases");
        }
    }
}
