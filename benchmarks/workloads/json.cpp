// A real library as a workload. `json NAME N` prints "NAME <CPU ns per iteration> <checksum>".
// One iteration parses and walks one generated document; generation is not timed.
//   valid    documents of 50 records; nothing is thrown
//   invalid  small requests; every second one fails with a parse, type or range error
#include <nlohmann/json.hpp>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <string>
#include <vector>

namespace {

using nlohmann::json;

constexpr unsigned document_count = 12;  // Two rounds of the six kinds of request.

unsigned long long checksum = 1;
void mix(unsigned long long value) { checksum = checksum * 1000003 + value; }

struct Guard {
    unsigned id;
    explicit Guard(unsigned value) : id(value) {}
    ~Guard() { mix(id); }
};

std::string make_document(unsigned seed) {
    std::string text = R"({"page":)" + std::to_string(seed) + R"(,"records":[)";
    for (unsigned i = 0; i < 50; ++i) {
        const std::string id = std::to_string((seed * 50 + i) * 7919 % 10007);
        if (i) text += ',';
        text += R"({"id":)" + id + R"(,"name":"sensor \")" + id + R"(\"","gain":)" + id + ".25";
        text += i % 3 ? R"(,"online":true)" : R"(,"online":false)";
        text += R"(,"samples":[-1,)" + id + R"(,3],"site":{"room":"lab","note":null}})";
    }
    return text + "]}";
}

std::string make_request(unsigned seed) {
    const std::string number = std::to_string(1000 + seed);
    const std::string head = R"({"id":)" + number + R"(,"method":"set","params":{"channel":"fan","values":)";
    switch (seed % 6) {
    case 1: return head + "[10," + number + ",]}}";      // parse_error 101
    case 3: return head + "[10,\"" + number + "\"]}}";   // type_error 302
    case 5: return head + "[" + number + "]}}";          // out_of_range 401
    default: return head + "[10," + number + "]}}";
    }
}

void walk(const json& value) {
    if (value.is_structured()) {
        mix(value.size());
        for (const json& child : value) walk(child);
    } else if (value.is_string()) {
        mix(value.get_ref<const std::string&>().size());
    } else if (value.is_number_float()) {
        mix(static_cast<long long>(value.get<double>() * 4));
    } else if (value.is_number()) {
        mix(value.get<long long>());
    } else {
        mix(value.is_boolean() ? value.get<bool>() : 2);
    }
}

void read_document(const std::string& text) {
    Guard guard(1);
    walk(json::parse(text));
}

void serve_request(const std::string& text) {
    Guard guard(2);
    const json request = json::parse(text);
    mix(request.at("id").get<int>());
    mix(request.at("method").get<std::string>().size());
    const json& params = request.at("params");
    mix(params.at("values").at(1).get<int>());
    walk(params);
}

void report(unsigned handler, const json::exception& error) {
    mix(handler);
    mix(error.id);
    mix(std::strlen(error.what()));
}

}  // namespace

int main(int argc, char** argv) {
    char* end = nullptr;
    const long long n = argc == 3 ? std::strtoll(argv[2], &end, 10) : 0;
    const bool valid = n > 0 && std::strcmp(argv[1], "valid") == 0;
    if (n <= 0 || *end || (!valid && std::strcmp(argv[1], "invalid") != 0)) {
        std::fprintf(stderr, "usage: %s valid|invalid N\n", argv[0]);
        return 2;
    }

    std::vector<std::string> texts;
    for (unsigned i = 0; i < document_count; ++i) texts.push_back(valid ? make_document(i) : make_request(i));

    const std::clock_t start = std::clock();
    for (long long i = 0; i < n; ++i) {
        const std::string& text = texts[i % document_count];
        try {
            if (valid) read_document(text);
            else serve_request(text);
        } catch (const json::parse_error& error) {
            report(1, error);
        } catch (const json::type_error& error) {
            report(2, error);
        } catch (const json::out_of_range& error) {
            report(3, error);
        }
    }
    const double elapsed_ns = 1e9 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    std::printf("%s %.2f %llu\n", argv[1], elapsed_ns / n, checksum);
    return 0;
}
