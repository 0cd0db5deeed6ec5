#include <algorithm>
#include <array>
#include <charconv>
#include <exception>
#include <iostream>
#include <span>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "base/team.hpp"
#include "measures.hpp"
#include "rewinds.hpp"
#include "scenes.hpp"
#include "table.hpp"

namespace graze::bench {
namespace {

struct Scene {
    std::string_view name;
    Contest (*make)(const Lineup&);
};

struct Measure {
    std::string_view name;
    Table (*take)();
};

constexpr std::array scenes{Scene{"pick_hover", pick_hover},
                            Scene{"pick_many", pick_many},
                            Scene{"bullets", bullets},
                            Scene{"aggro", aggro},
                            Scene{"mixed", mixed},
                            Scene{"rays", rays},
                            Scene{"pyramid", pyramid},
                            Scene{"tumbler", tumbler},
                            Scene{"joint_grid", joint_grid},
                            Scene{"rope_net", rope_net},
                            Scene{"cars", cars}};
constexpr std::array measures{Measure{"scaling", measure_scaling}, Measure{"memory", measure_memory},
                              Measure{"snapshot", measure_snapshot}, Measure{"rewind", measure_rewind}};

constexpr const char* usage = R"(usage: graze_bench [--json] [--threads N] [--alone] [--verbose] [NAME...]

Times Graze beside its peers. Exits with 1 if they did different work.

  NAME         a scene: pick_hover pick_many bullets aggro mixed rays pyramid tumbler joint_grid rope_net cars
               or a measure: scaling memory snapshot rewind (default: all)
  --json       print a line for each scene and thread count, and for each measure that is named
  --threads N  run the scenes on N threads (default: 1, then 2)
  --alone      run the scenes without peers and for longer, to profile Graze
  --verbose    show the time and work of every peer, on standard error
)";

struct Options {
    bool help = false;
    bool json = false;
    bool alone = false;
    bool verbose = false;
    std::vector<int> threads{1, 2};
    std::vector<std::string_view> names;

    [[nodiscard]] bool wants(std::string_view name) const {
        return names.empty() || std::find(names.begin(), names.end(), name) != names.end();
    }
};

int thread_count_in(std::string_view word) {
    int count = 0;
    const char* end = word.data() + word.size();
    if (std::from_chars(word.data(), end, count).ptr != end || count < 1 || count > max_team_size) {
        throw std::invalid_argument("--threads needs a number from 1 to " + std::to_string(max_team_size));
    }
    return count;
}

Options parse(std::span<char*> words) {
    Options options;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string_view word = words[i];
        const auto is_named = [&](const auto& it) { return it.name == word; };
        const bool is_measure = std::any_of(measures.begin(), measures.end(), is_named);
        if (word == "--help" || word == "-h") {
            options.help = true;
        } else if (word == "--json") {
            options.json = true;
        } else if (word == "--alone") {
            options.alone = true;
        } else if (word == "--verbose") {
            options.verbose = true;
        } else if (word == "--threads") {
            options.threads = {thread_count_in(++i < words.size() ? words[i] : "")};
        } else if (is_measure || std::any_of(scenes.begin(), scenes.end(), is_named)) {
            options.names.push_back(word);
        } else {
            throw std::invalid_argument("no option, scene or measure is called " + std::string(word));
        }
    }
    return options;
}

/// One scene at one thread count.
struct Verdict {
    Verdict(const Scene& it, int thread_count, const Options& options) : scene(it.name), threads(thread_count) {
        Contest contest = it.make({threads, !options.alone});
        contest.turns *= options.alone ? 5 : 1;
        outcomes = run(contest);
        std::sort(outcomes.begin() + 1, outcomes.end(),
                  [](const auto& a, const auto& b) { return a.milliseconds < b.milliseconds; });
        same_work = std::all_of(outcomes.begin() + 1, outcomes.end(),
                                [&](const Outcome& peer) { return did_same_work(outcomes[0], peer); });
        peer_name = has_peer() ? outcomes[1].name : options.alone ? "none" : box2d_name + std::string(" is missing");
    }

    [[nodiscard]] bool has_peer() const { return outcomes.size() > 1; }

    std::string scene;
    int threads;
    /// Graze, then the peers from the quickest on.
    std::vector<Outcome> outcomes;
    std::string peer_name;
    bool same_work;
};

void print_json_flaws(const Verdict& it) {
    const char* comma = "";
    std::cout << R"(, "flaws": {)";
    for (std::size_t i = 0; i < it.outcomes[0].figures.size(); ++i) {
        if (const Figure& ours = it.outcomes[0].figures[i]; ours.is_flaw) {
            std::cout << std::exchange(comma, ", ") << '"' << ours.name << R"(": [)" << ours.value << ", "
                      << it.outcomes[1].figures[i].value << ']';
        }
    }
    std::cout << '}';
}

void print_json(const Verdict& it) {
    std::cout << R"({"scene": ")" << it.scene << R"(", "threads": )" << it.threads << R"(, "peer": ")" << it.peer_name
              << R"(", "graze_ms": )" << it.outcomes[0].milliseconds << R"(, "peer_ms": )";
    if (it.has_peer()) {
        std::cout << it.outcomes[1].milliseconds << R"(, "same_work": )" << std::boolalpha << it.same_work;
        print_json_flaws(it);
    } else {
        std::cout << R"(null, "same_work": null)";
    }
    std::cout << '}' << std::endl;
}

void print_details(const Verdict& it) {
    for (const Outcome& outcome : it.outcomes) {
        std::cerr << it.scene << ", threads " << it.threads << ", " << outcome.name << ": "
                  << number(outcome.milliseconds) << " ms";
        for (const Figure& figure : outcome.figures) {
            std::cerr << ", " << figure.name << ' ' << number(figure.value);
        }
        std::cerr << '\n';
    }
}

void print_speeds(const std::vector<Verdict>& verdicts) {
    std::vector<Row> rows{{"scene", "threads", "Graze, ms", "best peer", "peer, ms", "ratio", "same work"}};
    for (const Verdict& it : verdicts) {
        const double ours = it.outcomes[0].milliseconds;
        rows.push_back({it.scene, std::to_string(it.threads), number(ours), it.peer_name});
        if (it.has_peer()) {
            const double theirs = it.outcomes[1].milliseconds;
            rows.back().insert(rows.back().end(),
                               {number(theirs), number(theirs / ours) + "x", it.same_work ? "yes" : "NO"});
        }
        rows.back().resize(rows[0].size());
    }
    print_table({"Speed", rows});
}

/// Both engines give the same results on any number of threads, so one count stands for all.
void print_flaws(const std::vector<Verdict>& verdicts) {
    std::vector<Row> rows{{"scene", "flaw, in pixels", "Graze", box2d_name}};
    for (const Verdict& it : verdicts) {
        for (std::size_t i = 0; i < it.outcomes[0].figures.size(); ++i) {
            if (const Figure& ours = it.outcomes[0].figures[i]; ours.is_flaw && it.threads == verdicts[0].threads) {
                rows.push_back({it.scene, ours.name, number(ours.value),
                                it.has_peer() ? number(it.outcomes[1].figures[i].value) : ""});
            }
        }
    }
    print_table({"Solver quality", rows});
}

int run_all(const Options& options) {
    std::vector<Verdict> verdicts;
    for (const Scene& scene : scenes) {
        for (const int threads : options.wants(scene.name) ? options.threads : std::vector<int>{}) {
            const Verdict& verdict = verdicts.emplace_back(scene, threads, options);
            if (options.verbose || !verdict.same_work) {
                print_details(verdict);
            }
            if (options.json) {
                print_json(verdict);
            }
        }
    }
    if (!options.json) {
        print_speeds(verdicts);
        print_flaws(verdicts);
    }
    for (const Measure& measure : measures) {
        if (options.wants(measure.name) && !options.json) {
            print_table(measure.take());
        } else if (options.wants(measure.name) && !options.names.empty()) {
            print_json(measure.take());
        }
    }
    return std::all_of(verdicts.begin(), verdicts.end(), [](const Verdict& it) { return it.same_work; }) ? 0 : 1;
}

}  // namespace
}  // namespace graze::bench

int main(int count, char** words) {
    using namespace graze::bench;
    try {
        const Options options = parse(std::span(words, count).subspan(1));
        if (options.help) {
            std::cout << usage;
            return 0;
        }
        return run_all(options);
    } catch (const std::invalid_argument& error) {
        std::cerr << "graze_bench: " << error.what() << "\n\n" << usage;
        return 2;
    } catch (const std::exception& error) {
        std::cerr << "graze_bench: " << error.what() << '\n';
        return 1;
    }
}
