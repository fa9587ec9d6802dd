#include "core/csv.h"

#include <stdexcept>

#include <gtest/gtest.h>

namespace framewise {
namespace {

using Rows = std::vector<std::vector<std::string>>;

/// A text that is refused gives one row that says so.
Rows rows_of(std::string_view text, const CsvDialect& dialect = {}) {
    Rows rows;
    const bool is_sound = read_csv(text, dialect, [&](const CsvRow& row) {
        rows.push_back(row.cells);
        return true;
    });
    return is_sound ? rows : Rows{{"refused"}};
}

TEST(Csv, AQuotedCellHoldsSeparatorsQuotesAndLineEnds) {
    EXPECT_EQ(rows_of("\"a,b\", c ,\"6\"\" x\"\n\"two\nlines\",,d,,"),
              (Rows{{"a,b", "c", "6\" x"}, {"two\nlines", "", "d"}}));
    EXPECT_EQ(rows_of("1,5;2", {';'}), (Rows{{"1,5", "2"}}));
}

TEST(Csv, AStrayQuoteIsTextOrAFaultAsTheDialectSays) {
    EXPECT_EQ(rows_of("6\" punch,4"), (Rows{{"6\" punch", "4"}}));
    EXPECT_EQ(rows_of("6\" punch,4", {',', Quotes::Strict}), Rows{{"refused"}});
    EXPECT_EQ(rows_of("\"open,4\nb,5"), Rows{{"refused"}});
    EXPECT_EQ(rows_of("\"open\t4", {'\t', Quotes::None}), (Rows{{"\"open", "4"}}));
}

TEST(Csv, RowsAreNumberedAsASpreadsheetShowsThemUntilTheHandlerStops) {
    std::vector<size_t> numbers;
    read_csv("a\n\nb\nc\n", {}, [&](const CsvRow& row) {
        if (!row.cells.empty()) numbers.push_back(row.number);
        return row.number < 3;
    });
    EXPECT_EQ(numbers, (std::vector<size_t>{1, 3}));
    EXPECT_THROW(read_csv("a\n", {}, [](const CsvRow&) -> bool { throw std::range_error("full"); }), std::range_error);
}

TEST(Csv, CellsPastTheLimitAreCountedButNotKept) {
    CsvRow kept;
    read_csv(std::string(kMostCsvColumns - 1, ',') + "last,past", {}, [&](const CsvRow& row) {
        kept = row;
        return true;
    });
    EXPECT_EQ(kept.width, kMostCsvColumns + 1);
    ASSERT_EQ(kept.cells.size(), kMostCsvColumns);
    EXPECT_EQ(kept.cells.back(), "last");
}

TEST(Csv, WhatIsWrittenRunsNoFormulaAndReadsBack) {
    const std::vector<std::string> row{"=1+1", "-4", "+4", "@home", "-15/-16", "a;b", "6\" punch"};
    EXPECT_EQ(csv_line(row), "'=1+1,-4,'+4,'@home,'-15/-16,\"a;b\",\"6\"\" punch\"\r\n");
    EXPECT_EQ(rows_of(csv_line(row)).at(0), row);
    EXPECT_EQ(csv_text({{"two\nlines"}}), "\xEF\xBB\xBFtwo lines\r\n");
}

}  // namespace
}  // namespace framewise
