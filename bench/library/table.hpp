#pragma once

#include <string>
#include <vector>

namespace graze::bench {

using Row = std::vector<std::string>;

/// Prints a title and a Markdown table, padded for the terminal. The first row is the head; alone, it prints nothing.
void print_table(const std::string& title, const std::vector<Row>& rows);

/// To three significant digits, or all those before the point.
std::string number(double value);

}  // namespace graze::bench
