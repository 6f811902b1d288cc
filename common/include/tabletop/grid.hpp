// Rectangles of cells, and reading one from a puzzle's input.
#pragma once

#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <tabletop/parse.hpp>
#include <tabletop/point.hpp>

namespace tabletop {

/// The top left cell is at {0, 0}. Lists of points are in reading order, and so are the cells as a range.
template <class T>
class Grid {
 public:
  using Cell = T;

  Grid(Int width, Int height, T const& fill = {}) : width_{width}, height_{height} {
    if (width < 0 || height < 0) throw std::domain_error{"a grid's size cannot be negative"};
    cells_.assign(static_cast<std::size_t>(checked_multiply(width, height)), fill);
  }

  [[nodiscard]] Int width() const { return width_; }
  [[nodiscard]] Int height() const { return height_; }
  [[nodiscard]] bool contains(Point at) const { return 0 <= at.x && at.x < width_ && 0 <= at.y && at.y < height_; }

  [[nodiscard]] auto begin() { return cells_.begin(); }
  [[nodiscard]] auto end() { return cells_.end(); }
  [[nodiscard]] auto begin() const { return cells_.begin(); }
  [[nodiscard]] auto end() const { return cells_.end(); }

  /// Throws `std::out_of_range` outside the grid.
  decltype(auto) operator[](Point at) { return cells_[index_of(at)]; }
  decltype(auto) operator[](Point at) const { return cells_[index_of(at)]; }

  /// The cells are numbered from 0, in reading order.
  [[nodiscard]] std::size_t index_of(Point at) const {
    if (!contains(at)) outside(at);
    return static_cast<std::size_t>(at.y * width_ + at.x);
  }

  [[nodiscard]] Point point_of(std::size_t index) const {
    if (index >= cells_.size()) throw std::out_of_range{"the grid has no cell of this number"};
    return {static_cast<Int>(index) % width_, static_cast<Int>(index) / width_};
  }

  /// Nothing outside the grid, so `grid.get(at) == '#'` needs no test of the bounds.
  [[nodiscard]] std::optional<T> get(Point at) const {
    return contains(at) ? std::optional<T>{(*this)[at]} : std::nullopt;
  }

  [[nodiscard]] std::vector<Point> points() const {
    std::vector<Point> all(cells_.size());
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = point_of(i);
    return all;
  }

  /// The first such cell.
  [[nodiscard]] std::optional<Point> find(T const& wanted) const {
    auto const index = static_cast<std::size_t>(std::find(begin(), end(), wanted) - begin());
    return index == cells_.size() ? std::nullopt : std::optional{point_of(index)};
  }

  [[nodiscard]] std::vector<Point> find_all(T const& wanted) const {
    std::vector<Point> found = points();
    std::erase_if(found, [&](Point at) { return (*this)[at] != wanted; });
    return found;
  }

  /// The up to four points beside this one that are on the grid.
  [[nodiscard]] std::vector<Point> neighbours(Point at) const { return inside(at, {{0, -1}, {-1, 0}, {1, 0}, {0, 1}}); }

  /// The neighbours with the diagonal ones, so up to eight.
  [[nodiscard]] std::vector<Point> surrounding(Point at) const {
    return inside(at, {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}});
  }

  /// A grid of what the function gives for each cell.
  template <class F>
  [[nodiscard]] auto transform(F function) const {
    Grid<std::decay_t<std::invoke_result_t<F&, T const&>>> result{width_, height_};
    std::transform(begin(), end(), result.begin(), function);
    return result;
  }

  /// Rows become columns.
  [[nodiscard]] Grid transposed() const {
    return turned([](Point at) { return Point{at.y, at.x}; });
  }

  /// By a quarter turn, clockwise.
  [[nodiscard]] Grid rotated() const {
    return turned([&](Point at) { return Point{at.y, height_ - 1 - at.x}; });
  }

  auto operator<=>(Grid const&) const = default;

 private:
  [[nodiscard]] Grid turned(auto source_of) const {
    Grid result = *this;
    std::swap(result.width_, result.height_);
    for (Point const at : result.points()) result[at] = (*this)[source_of(at)];
    return result;
  }

  [[noreturn]] void outside(Point at) const {
    throw std::out_of_range{fmt::format("the point {} is outside a grid of {} by {}", at, width_, height_)};
  }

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

  /// For a map whose rows differ in length. Each row is taken as it stands, and filled up on the right.
  static TextGrid padded(Lines lines, char fill = ' ');

  /// The only such cell. None, or a second, throws InputError.
  [[nodiscard]] Point find_one(char wanted) const;

  /// Throws InputError with a caret below this cell.
  [[noreturn]] void fail(Point at, std::string_view cause) const;

 private:
  struct Row {
    Line line;
    std::size_t indent, size;
  };

  explicit TextGrid(std::vector<Row> rows, char fill = ' ');
  static std::vector<Row> rows_of(Lines lines, std::string_view cells);

  std::vector<Row> rows_;
};

/// The smallest grid that holds the points, with `#` for each and `.` elsewhere.
template <class Points>
Grid<char> picture_of(Points const& points) {
  if (points.begin() == points.end()) return {0, 0};
  Point low = *points.begin();
  Point high = low;
  for (Point const at : points) {
    low = {std::min(low.x, at.x), std::min(low.y, at.y)};
    high = {std::max(high.x, at.x), std::max(high.y, at.y)};
  }
  Point const size = high - low + Point{1, 1};
  Grid<char> picture{size.x, size.y, '.'};
  for (Point const at : points) picture[at - low] = '#';
  return picture;
}

template <class G>
concept AnyGrid = std::derived_from<G, Grid<typename G::Cell>>;

}  // namespace tabletop

template <tabletop::AnyGrid G>
struct fmt::is_range<G, char> : std::false_type {};

/// A line for each row, with no newline after the last. A `bool` is `#` or `.`, and other cells that are not characters
/// stand in columns.
template <tabletop::AnyGrid G>
struct fmt::formatter<G> : formatter<std::string_view> {
  auto format(G const& grid, format_context& context) const {
    using Cell = typename G::Cell;
    constexpr bool is_picture = std::same_as<Cell, char> || std::same_as<Cell, bool>;
    auto const cells = grid.transform([](Cell const& cell) -> std::string {
      if constexpr (std::same_as<Cell, bool>) return cell ? "#" : ".";
      return fmt::format("{}", cell);
    });
    std::size_t widest = 0;
    for (std::string const& cell : cells) widest = std::max(widest, cell.size());
    std::string text;
    for (auto const at : cells.points()) {
      if (at.x > 0 && !is_picture) text += ' ';
      if (at.x == 0 && at.y > 0) text += '\n';
      text += std::string(widest - cells[at].size(), ' ') + cells[at];
    }
    return formatter<std::string_view>::format(text, context);
  }
};
