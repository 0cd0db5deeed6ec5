#include "table.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <sstream>

namespace graze::bench {

void print_table(const Table& table) {
    const std::vector<Row>& rows = table.rows;
    if (rows.size() < 2) {
        return;
    }
    Row rule(rows[0].size());
    for (const Row& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            rule[column].resize(std::max(rule[column].size(), row[column].size()), '-');
        }
    }
    const auto print = [&](const Row& row) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            std::cout << "| " << std::left << std::setw(static_cast<int>(rule[column].size())) << row[column] << ' ';
        }
        std::cout << "|\n";
    };
    std::cout << "### " << table.title << "\n\n";
    print(rows[0]);
    print(rule);
    std::for_each(rows.begin() + 1, rows.end(), print);
    std::cout << std::endl;
}

void print_json(const Table& table) {
    std::cout << R"({"table": )" << std::quoted(table.title) << R"(, "rows": [)";
    for (const Row& row : table.rows) {
        std::cout << (&row == table.rows.data() ? "[" : ", [");
        for (const std::string& cell : row) {
            std::cout << (&cell == row.data() ? "" : ", ") << std::quoted(cell);
        }
        std::cout << ']';
    }
    std::cout << "]}" << std::endl;
}

std::string number(double value) {
    const double decimals = value == 0 ? 0 : 2 - std::floor(std::log10(std::abs(value)));
    std::ostringstream text;
    text << std::fixed << std::setprecision(decimals > 0 ? static_cast<int>(decimals) : 0) << value;
    return text.str();
}

}  // namespace graze::bench
