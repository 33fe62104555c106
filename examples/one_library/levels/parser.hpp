#pragma once
#include <string>
#include <vector>

// Throws std::invalid_argument or std::out_of_range.
std::vector<int> parse_heights(const std::string& text);
