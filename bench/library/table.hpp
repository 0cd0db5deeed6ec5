#pragma once

#include <string>
#include <vector>

namespace graze::bench {

using Row = std::vector<std::string>;

struct Table {
    std::string title;
    std::vector<Row> rows;  ///< The first is the head.
};

/// Prints the title and a Markdown table, padded for the terminal. For a head alone, it prints nothing.
void print_table(const Table& table);
/// Prints one line.
void print_json(const Table& table);

/// To three significant digits, or all those before the point.
std::string number(double value);

}  // namespace graze::bench
