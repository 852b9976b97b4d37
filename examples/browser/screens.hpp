// The states of a small document browser's user interface, and what makes one valid.
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace browser {

inline constexpr unsigned most_attempts = 3;
inline constexpr unsigned help_pages = 5;

struct Heading {
    std::string title;
    std::vector<Heading> below;
};

struct Splash {};
struct Login {
    std::string user;
    std::string password;
};
struct Refused {
    std::string user;
    unsigned attempts;
};
struct Locked {
    std::string user;
};
struct Home {
    std::string user;
};
struct Loading {
    std::string name;
    unsigned percent;
};
struct List {
    std::vector<std::string> names;
    std::size_t selected;
};
struct Search {
    std::vector<std::string> names;
    std::string query;
};
// A window on a document, whose lines are numbered up to `last`.
struct Pager {
    std::size_t index;
    std::size_t last;
};
struct Editor {
    std::string text;
    std::size_t caret;
};
struct Confirm {
    std::string text;
};
struct Outline {
    Heading root;
    std::size_t selected;
};
struct Settings {
    std::map<std::string, int> values;
};
struct Setting {
    std::map<std::string, int> values;
    std::string key;
};
struct Bookmarks {
    std::vector<std::size_t> lines;
};
struct Help {
    unsigned page;
};
struct Failure {
    std::string message;
    std::optional<int> code;
};
struct Closed {};

using Screen = std::variant<Splash, Login, Refused, Locked, Home, Loading, List, Search, Pager, Editor, Confirm,
                            Outline, Settings, Setting, Bookmarks, Help, Failure, Closed>;

struct Validity {
    static bool selects(std::size_t selected, std::size_t count) { return selected < count || selected == 0; }

    bool operator()(const Refused& refused) const { return refused.attempts > 0 && refused.attempts < most_attempts; }
    bool operator()(const Loading& loading) const { return loading.percent < 100; }
    bool operator()(const List& list) const { return selects(list.selected, list.names.size()); }
    bool operator()(const Pager& pager) const { return pager.index <= pager.last; }
    bool operator()(const Editor& editor) const { return editor.caret <= editor.text.size(); }
    bool operator()(const Outline& outline) const { return selects(outline.selected, outline.root.below.size()); }
    bool operator()(const Setting& setting) const { return setting.values.contains(setting.key); }
    bool operator()(const Bookmarks& marks) const { return std::is_sorted(marks.lines.begin(), marks.lines.end()); }
    bool operator()(const Help& help) const { return help.page < help_pages; }
    bool operator()(const Failure& failure) const { return !failure.message.empty(); }
    bool operator()(const auto&) const { return true; }
};

inline bool is_valid(const Screen& screen) { return std::visit(Validity{}, screen); }

} // namespace browser
