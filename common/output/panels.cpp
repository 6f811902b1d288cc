// Which answers go into which panel of a chart.
#include <tabletop/dist/spacing.hpp>

#include "number_text.hpp"
#include "plot.hpp"

namespace tabletop {
namespace {

using plot::PlotPoint;

constexpr std::size_t most_panels = 24;
constexpr std::size_t most_curves = 28;
constexpr std::size_t most_bars = 120;
constexpr std::size_t most_points = 6000;

double real(std::integral auto number) { return static_cast<double>(number); }

/// The chance of each outcome. The line drops to zero where outcomes are missing from their usual spacing.
std::vector<PlotPoint> points_of(Outcomes const& outcomes, View view) {
  using spacing::distance;
  std::uint64_t const stride = spacing::stride_of(outcomes.dist);
  std::vector<PlotPoint> points;
  Int last = outcomes.dist.min();
  for_each_row(outcomes, view, [&](Int outcome, BigInt const&, BigInt const& weight) {
    if (outcomes.is_rest(outcome)) return;
    double const y = approximate_ratio(weight, outcomes.dist.total());
    if (distance(last, outcome) > stride) {
      double between = 0;
      if (view == View::AtLeast) between = y;
      if (view == View::AtMost) between = points.back().y;
      points.push_back({real(last) + real(stride), between});
      if (distance(last, outcome) / stride > 2) points.push_back({real(outcome) - real(stride), between});
    }
    points.push_back({real(outcome), y});
    last = outcome;
  });
  return points;
}

/// Cuts off long tails that are too flat to see, which would squeeze the curve into a spike. Says whether it did.
bool trim_tails(std::vector<PlotPoint>& points) {
  if (points.size() <= 40) return false;
  double const faint = std::ranges::max(points, {}, &PlotPoint::y).y / 4000;
  auto const moves_from = [&](double y) {
    bool const flat_end = y < faint || y > 1 - faint;
    return [=](PlotPoint const& point) { return !flat_end || std::abs(point.y - y) > faint; };
  };
  auto first = std::find_if(points.begin(), points.end(), moves_from(points.front().y));
  auto last = std::find_if(points.rbegin(), points.rend(), moves_from(points.back().y)).base();
  if (first >= last || 4 * (last - first) > 3 * std::ssize(points)) return false;
  if (first != points.begin()) --first;
  if (last != points.end()) ++last;
  points = {first, last};
  return true;
}

/// Keeps the lowest and highest of each stretch, which draws the same picture.
std::vector<PlotPoint> thinned(std::vector<PlotPoint> const& points) {
  if (points.size() <= most_points) return points;
  std::size_t const stretch = 2 * points.size() / most_points + 1;
  std::vector<PlotPoint> fewer;
  for (std::size_t i = 0; i < points.size(); i += stretch) {
    auto const part = std::span{points}.subspan(i, std::min(stretch, points.size() - i));
    auto const [low, high] = std::ranges::minmax_element(part, {}, &PlotPoint::y);
    fewer.push_back(*std::min(low, high));
    fewer.push_back(*std::max(low, high));
  }
  return fewer;
}

class SvgReport : public Report {
 public:
  SvgReport(Write write, View view, Write note) : write_{std::move(write)}, note_{std::move(note)}, view_{view} {}

  void add(Answer const& unmarked) override {
    Answer answer = unmarked;
    answer.label = marked_label(unmarked);
    if (answer.within > 0 && answer.sweep) answer.sweep->title += " (≈)";
    if (answer.within > 0 && answer.player) answer.player->title += " (≈)";
    auto const* const outcomes = std::get_if<Outcomes>(&answer.value);
    auto const* const chance = std::get_if<Chance>(&answer.value);
    bool drawn = false;
    if (outcomes != nullptr) {
      drawn = outcomes->names.empty() ? add_curve(answer, *outcomes) : add_bars(answer.label, *outcomes);
    } else if (answer.sweep && fraction_in(answer.value) != nullptr) {
      drawn = add_point(*answer.sweep, fraction_in(answer.value)->to_double(), chance != nullptr);
    } else if (chance != nullptr && answer.player) {
      drawn = add_bar(panel(question_, answer.player->title, View::Exactly), answer.player->name,
                      chance->value.numerator(), chance->value.denominator());
      if (drawn) panels_.back().y_name = "share of the pot";
    } else if (chance != nullptr) {
      drawn = add_bar(panel(chances_, "Chances", View::Exactly), answer.label, chance->value.numerator(),
                      chance->value.denominator());
    }
    if (!drawn) ++left_out_;
  }

  void end_question() override { question_.reset(); }

  void end() override {
    if (panels_.empty()) {
      throw std::runtime_error{"there is nothing to draw; --svg shows distributions, chances and sweeps"};
    }
    if (left_out_ > 0) {
      note_(
          fmt::format("the chart leaves out {} of the answers, whole or in part; it shows distributions, chances and "
                      "sweeps, in up to {} panels of {} curves or {} bars",
                      left_out_, most_panels, most_curves, most_bars));
    }
    for (auto& panel : panels_) {
      for (auto& curve : panel.curves) std::ranges::stable_sort(curve.points, {}, &PlotPoint::x);
    }
    write_(plot::draw(panels_));
  }

 private:
  /// The panel in that slot, begun if the slot is empty and there is room.
  plot::Panel* panel(std::optional<std::size_t>& slot, std::string const& title, View view) {
    if (!slot && panels_.size() == most_panels) return nullptr;
    if (!slot) {
      slot = panels_.size();
      panels_.emplace_back().title = title;
      panels_.back().y_name = view == View::Exactly ? "chance" : fmt::format("chance of {} this", name_of(view));
    }
    return &panels_[*slot];
  }

  bool add_curve(Answer const& answer, Outcomes const& outcomes) {
    std::string const& title = answer.sweep ? answer.sweep->title : answer.label;
    plot::Panel* const target = panel(distributions_, title, view_);
    if (target == nullptr || target->curves.size() == most_curves) return false;
    if (target->title != title) target->title = "Distributions";
    auto points = points_of(outcomes, view_);
    if (target->x_name.empty()) target->x_name = "outcome";
    if (trim_tails(points) || outcomes.endless || answer.within > 0) {
      target->x_name = "outcome (tails too flat to see are left off)";
    }
    target->curves.push_back({answer.label, thinned(points)});
    return true;
  }

  static bool add_bar(plot::Panel* target, std::string const& name, BigInt const& weight, BigInt const& total) {
    if (target == nullptr || target->bars.size() == most_bars) return false;
    target->bars.push_back({name, approximate_ratio(weight, total), percentage(weight, total)});
    return true;
  }

  bool add_bars(std::string const& label, Outcomes const& outcomes) {
    std::optional<std::size_t> slot;
    View const view = view_for(outcomes, view_);
    bool whole = true;
    for_each_row(outcomes, view, [&](Int outcome, BigInt const&, BigInt const& weight) {
      whole = add_bar(panel(slot, label, view), outcomes.name_of(outcome), weight, outcomes.dist.total());
    });
    return whole;
  }

  /// The last name of a sweep runs along the axis, and each setting of the others is a curve. Sweeps of chances over
  /// one name share a panel while it has room, and so do sweeps of other values.
  bool add_point(Sweep const& sweep, double value, bool is_chance) {
    auto const& [x_name, x, text] = sweep.values.back();
    std::optional<std::size_t>& shared = sweeps_[{x_name, is_chance}];
    bool const starts_question = !question_;
    if (starts_question && shared && panels_[*shared].curves.size() > most_curves / 2) shared.reset();
    plot::Panel* const target = panel(shared, sweep.title, View::Exactly);
    if (target == nullptr) return false;
    question_ = shared;
    target->x_name = x_name;
    target->percent = is_chance;
    if (!is_chance) target->y_name = "value";

    std::string const setting = sweep.setting(sweep.values.size() - 1);
    if (starts_question || setting != setting_) {
      if (target->curves.size() == most_curves) return false;
      if (starts_question && !target->curves.empty()) {
        share(*shared, fmt::format("{} by {}", is_chance ? "Chances" : "Values", x_name));
      }
      std::string const in_full = setting.empty() ? sweep.title : fmt::format("{} for {}", sweep.title, setting);
      full_names_[*shared].push_back(in_full);
      target->curves.push_back({setting.empty() || target->title != sweep.title ? in_full : setting, {}});
      setting_ = setting;
    }
    target->curves.back().points.push_back({real(x), value});
    return true;
  }

  /// The title no longer says which question a curve is of, so its name must.
  void share(std::size_t place, std::string title) {
    panels_[place].title = std::move(title);
    auto name = full_names_[place].begin();
    for (plot::Curve& curve : panels_[place].curves) curve.name = *name++;
  }

  Write write_;
  Write note_;
  View view_;
  std::vector<plot::Panel> panels_;
  std::optional<std::size_t> distributions_, chances_, question_;
  std::map<std::pair<std::string, bool>, std::optional<std::size_t>>
      sweeps_;                                                  // by their last name, and whether of chances
  std::map<std::size_t, std::vector<std::string>> full_names_;  // of their curves, by panel
  std::string setting_;                                         // of the latest curve
  Int left_out_ = 0;
};

}  // namespace

std::unique_ptr<Report> svg_report(Write write, View view, Write note) {
  return std::make_unique<SvgReport>(std::move(write), view, std::move(note));
}

}  // namespace tabletop
