// std: c++20
// The standard library builds the program's aggregates from arguments, and reads from the program's stream buffers.
#include <cstdio>
#include <istream>
#include <memory>
#include <string>
#include <vector>

static int countdown;
static void tick() {
    if (countdown-- == 0) throw 1;
}

struct Text {
    const char* text;
    Text(const char* value) : text(value) { tick(); std::printf("+%s\n", text); }
    Text(const Text& other) : text(other.text) { tick(); std::printf("+copy of %s\n", text); }
    ~Text() { std::printf("-%s\n", text); }
};

struct Pair {
    Text first, second;
};

struct Failing : std::streambuf {
    int underflow() override { throw 2; }
};

template <class Read> void read(const char* name, Read read) {
    Failing buffer;
    std::istream in(&buffer);
    read(in);
    std::printf("%s: bad %d\n", name, in.bad());
}

int main() {
    for (int at = 0; at < 8; ++at) {
        countdown = at;
        try {
            const auto unique = std::make_unique<Pair>("unique 1", "unique 2");
            const auto shared = std::make_shared<Pair>(unique->first, "shared 2");
            std::vector<Pair>().emplace_back("element 1", "element 2");
        } catch (int) {
            std::puts("caught");
        }
    }
    std::string line;
    char letters[4];
    read("getline", [&](std::istream& in) { std::getline(in, line); });
    read("member getline", [&](std::istream& in) { in.getline(letters, 4); });
    read("ignore", [&](std::istream& in) { in.ignore(3); });
    read("ignore until", [&](std::istream& in) { in.ignore(3, 'x'); });
    read("word", [&](std::istream& in) { in >> std::noskipws >> line; });
    read("letters", [&](std::istream& in) { in >> std::noskipws >> letters; });
}
