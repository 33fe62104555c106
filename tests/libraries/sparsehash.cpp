// std: c++11
// package: libsparsehash-dev
// library: sparsehash
// Fills and copies two kinds of hash table, with a hash function that may throw.
#include <sparsehash/dense_hash_map>
#include <sparsehash/sparse_hash_map>
#include <stdexcept>

#include "scenarios.hpp"

struct Hash {
    std::size_t operator()(const std::string& key) const {
        if (key.empty()) return 0;
        if (key[0] == '?') throw std::invalid_argument(key);
        return std::hash<std::string>()(key);
    }
};

template <class Table> static void fill(Table& table, const std::string& prefix) {
    for (char letter : {'a', 'b', 'c'}) table[prefix + " is too long for a small string " + letter].assign(3, letter);
    const Table copy = table;
}

static void dense(const std::string& prefix) {
    google::dense_hash_map<std::string, std::vector<int>, Hash> table;
    table.set_empty_key("");
    fill(table, prefix);
}

static void sparse(const std::string& prefix) {
    google::sparse_hash_map<std::string, std::vector<int>, Hash> table;
    fill(table, prefix);
}

void scenarios() {
    attempt("dense", [] { dense("?"); });
    attempt("sparse", [] { sparse("?"); });
    attempt("too large", [] { google::sparse_hash_map<int, int>().resize(std::size_t(-1) / 2); });
    sweep("dense", [] { dense("key"); });
    // It counts an element before it copies it, so after a failed allocation it would destroy what it never built.
    attempt("sparse", [] { without_failures([] { sparse("key"); }); });
}
