#include "parser.hpp"

#include <stdexcept>

std::vector<int> parse_heights(const std::string& text) {
  std::vector<int> heights;
  for (std::size_t start = 0, length; start < text.size(); start += length) {
    heights.push_back(std::stoi(text.substr(start), &length));
    if (heights.back() < 0) throw std::out_of_range("a column is below the ground");
  }
  return heights;
}
