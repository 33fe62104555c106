// std: c++11
// package: libfccp-dev
// headers: libfccp
// flags: -DCSV_IO_NO_THREAD
// Reads tables with missing columns and bad numbers. Each error has several bases, and is amended on its way out.
#include <limits>

#include <libfccp/csv.h>

#include "scenarios.hpp"

static void read(const std::string& text) {
    io::CSVReader<3, io::trim_chars<' '>, io::double_quote_escape<',', '"'>> table(
        "table.csv", text.data(), text.data() + text.size());
    table.read_header(io::ignore_no_column, "name", "size", "weight");
    std::vector<std::string> names(1);
    unsigned char size;
    double weight;
    while (table.read_row(names.back(), size, weight)) names.emplace_back();
}

void scenarios() {
    for (const char* text : {"", "name,size\n", "name,size,weight,colour\n", "name,size,size\n",
                             "name,size,weight\nbolt,1\n", "name,size,weight\nbolt,one,2\n",
                             "name,size,weight\n\"bolt,1,2\n", "name,size,weight\nbolt,1,2,3\n"})
        attempt("read", [&] { read(text); });
    attempt("no file", [] { io::CSVReader<1> table("/no/such/file.csv"); });
    sweep("read", [] { read("name,size,weight\na name that is too long for a small string,1,2.5\nnut,2,3\n"); });
}
