// std: c++14
// package: libmsgpack-cxx-dev
// library: msgpack msgpack.hpp
// flags: -DMSGPACK_NO_BOOST
// Packs a record, and unpacks damaged copies of it into the right type and the wrong one.
#include <msgpack.hpp>

#include "scenarios.hpp"

struct Order {
    std::string customer;
    std::map<std::string, std::vector<int>> lines;
    MSGPACK_DEFINE(customer, lines)
};

static std::string pack(const Order& order) {
    std::ostringstream out;
    msgpack::pack(out, order);
    return out.str();
}

template <class T> static void unpack(const std::string& bytes, const msgpack::unpack_limit& limit = {}) {
    const msgpack::object_handle handle = msgpack::unpack(bytes.data(), bytes.size(), nullptr, nullptr, limit);
    (void)handle->as<T>();
}

void scenarios() {
    const Order order{"a name that is too long for a small string", {{"another of the same kind", {1, 2}}, {"b", {300}}}};
    const std::string bytes = pack(order);
    for (std::size_t size = 0; size < bytes.size(); size += 19)
        attempt("cut short", [&] { unpack<Order>(bytes.substr(0, size)); });
    attempt("no such code", [] { unpack<Order>("\x92\xc1"); });
    attempt("too many elements", [&] { unpack<Order>(bytes, msgpack::unpack_limit(1)); });
    attempt("wrong type", [&] { unpack<std::pair<std::string, std::map<std::string, std::vector<char>>>>(bytes); });
    sweep("pack", [&] { pack(order); });
    sweep("unpack", [&] { unpack<Order>(bytes); });
}
