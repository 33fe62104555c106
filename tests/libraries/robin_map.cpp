// std: c++17
// package: robin-map-dev
// headers: tsl
// A hash table that grows, with a hash function that throws.
#include <tsl/robin_map.h>

#include "scenarios.hpp"

struct Picky {
    std::size_t operator()(const std::string& key) const { return key.empty() ? throw 0 : key.size(); }
};
using Table = tsl::robin_map<std::string, std::vector<int>, Picky>;

static Table filled() {
    Table table{{std::string(30, 'k'), {1, 2}}};
    for (int size = 20; size < 26; ++size) table.try_emplace(std::string(size, 'k'), 3, size);
    return table;
}

void scenarios() {
    attempt("missing", [] { filled().at("k"); });
    attempt("hash", [] { filled().insert({"", {1}}); });
    attempt("too many", [] { filled().rehash(std::size_t(-1)); });
    sweep("grow and copy", [] {
        Table one = filled(), two = one;
        two[std::string(40, 'k')].push_back(1);
        one = two;
    });
}
