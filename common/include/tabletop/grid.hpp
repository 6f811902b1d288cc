// Rectangles of cells, and reading one from a puzzle's input.
#pragma once

#include <algorithm>
#include <optional>
#include <tabletop/parse.hpp>
#include <tabletop/point.hpp>

namespace tabletop {

/// The top left cell is at {0, 0}. Lists of points are in reading order.
template <class T>
class Grid {
 public:
  Grid(Int width, Int height, T const& fill = {}) : width_{width}, height_{height} {
    if (width < 0 || height < 0) throw std::domain_error{"a grid's size cannot be negative"};
    cells_.assign(static_cast<std::size_t>(checked_multiply(width, height)), fill);
  }

  [[nodiscard]] Int width() const { return width_; }
  [[nodiscard]] Int height() const { return height_; }
  [[nodiscard]] bool contains(Point at) const { return 0 <= at.x && at.x < width_ && 0 <= at.y && at.y < height_; }

  /// Throws `std::out_of_range` outside the grid.
  decltype(auto) operator[](Point at) { return cells_[index_of(at)]; }
  decltype(auto) operator[](Point at) const { return cells_[index_of(at)]; }

  /// Nothing outside the grid, so `grid.get(at) == '#'` needs no test of the bounds.
  [[nodiscard]] std::optional<T> get(Point at) const {
    return contains(at) ? std::optional<T>{(*this)[at]} : std::nullopt;
  }

  [[nodiscard]] std::vector<Point> points() const {
    std::vector<Point> all(cells_.size());
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = point_of(static_cast<Int>(i));
    return all;
  }

  /// The first such cell.
  [[nodiscard]] std::optional<Point> find(T const& wanted) const {
    auto const found = std::find(cells_.begin(), cells_.end(), wanted);
    return found == cells_.end() ? std::nullopt : std::optional{point_of(found - cells_.begin())};
  }

  [[nodiscard]] std::vector<Point> find_all(T const& wanted) const {
    std::vector<Point> found = points();
    std::erase_if(found, [&](Point at) { return (*this)[at] != wanted; });
    return found;
  }

  /// The up to four points beside this one that are on the grid.
  [[nodiscard]] std::vector<Point> neighbours(Point at) const { return inside(at, {{0, -1}, {-1, 0}, {1, 0}, {0, 1}}); }

  /// The same with the diagonals, so up to eight.
  [[nodiscard]] std::vector<Point> surrounding(Point at) const {
    return inside(at, {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}});
  }

  auto operator<=>(Grid const&) const = default;

 private:
  [[nodiscard]] std::size_t index_of(Point at) const {
    if (!contains(at)) outside(at);
    return static_cast<std::size_t>(at.y * width_ + at.x);
  }

  [[noreturn]] void outside(Point at) const {
    throw std::out_of_range{fmt::format("the point {} is outside a grid of {} by {}", at, width_, height_)};
  }

  [[nodiscard]] Point point_of(Int index) const { return {index % width_, index / width_}; }

  [[nodiscard]] std::vector<Point> inside(Point centre, std::vector<Point> offsets) const {
    for (Point& offset : offsets) offset += centre;
    std::erase_if(offsets, [&](Point at) { return !contains(at); });
    return offsets;
  }

  Int width_, height_;
  std::vector<T> cells_;
};

/// A grid with a line for each row, which can point into those lines.
class TextGrid : public Grid<char> {
 public:
  /// `cells` lists the ASCII characters that may stand in it; by default any but a space. Blank lines before and after
  /// do not count. Nor do spaces after a row, or the same indent before every row, unless a space is listed. Any other
  /// character, or a row of another length than the first, throws InputError.
  explicit TextGrid(Lines lines, std::string_view cells = {});

  /// The only such cell. None, or a second, throws InputError.
  [[nodiscard]] Point find_one(char wanted) const;

  /// Throws InputError with a caret below this cell.
  [[noreturn]] void fail(Point at, std::string_view cause) const;

 private:
  struct Row {
    Line line;
    std::size_t indent, size;
  };

  explicit TextGrid(std::vector<Row> rows);
  static std::vector<Row> rows_of(Lines lines, std::string_view cells);

  std::vector<Row> rows_;
};

}  // namespace tabletop

/// A line for each row, with no newline after the last.
template <std::derived_from<tabletop::Grid<char>> G>
struct fmt::formatter<G> : formatter<std::string_view> {
  auto format(G const& grid, format_context& context) const {
    std::string text;
    for (auto const at : grid.points()) {
      if (at.x == 0 && at.y > 0) text += '\n';
      text += grid[at];
    }
    return formatter<std::string_view>::format(text, context);
  }
};
